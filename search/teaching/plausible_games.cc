#include "search/teaching/plausible_games.h"

#include <array>
#include <cassert>

#include "engine/queries.h"
#include "search/sequence.h"
#include "search/teaching/quiet_games.h"

namespace qubic {
namespace {

constexpr std::array<uint64_t, 4> kAlertPercents = {30, 60, 85, 100};

}  // namespace

// A number fills the generator's 312 words by a fixed rule, which a sequence of
// seeds does not follow.
PlausibleGames PlausibleGames::HeldOut(uint64_t seed) {
  PlausibleGames games(seed);
  std::seed_seq halves{seed, seed >> 32};
  games.random_.seed(halves);
  return games;
}

Position PlausibleGames::Next(int least, int most) {
  assert(0 <= least && least <= most && most <= kMostMarks);
  const int marks = least + static_cast<int>(random_() % (most - least + 1));
  while (true) {
    if (const std::optional<Position> position = Play(marks)) return *position;
  }
}

std::optional<Position> PlausibleGames::Play(int marks) {
  const int candidates = 1 + static_cast<int>(random_() % kMostCandidates);
  const uint64_t alert_percent =
      kAlertPercents[random_() % kAlertPercents.size()];
  Position position;
  for (int played = 0; played < marks; ++played) {
    if (WinningCells(position) != 0) return std::nullopt;
    ++moves_played_;
    Cell move = kNoCell;
    if (random_() % 100 < alert_percent) {
      const ForcedSequence sequence = AnySequence(position);
      move = sequence.empty() ? SafeActiveMove(position, candidates, random_)
                              : sequence.front();
    }
    if (move == kNoCell) move = ActiveMove(position, candidates, random_);
    position = position.After(move);
  }
  // Forced blocks would otherwise be nearly half of a sample.
  if (BlockingCells(position) != 0 && random_() % 3 != 0) return std::nullopt;
  return position;
}

}  // namespace qubic
