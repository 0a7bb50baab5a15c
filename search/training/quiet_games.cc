#include "search/training/quiet_games.h"

#include <cassert>
#include <optional>

#include "engine/lines.h"
#include "engine/random_choice.h"
#include "search/sequence.h"

namespace qubic {
namespace {

constexpr int kMostCare = 6;

// The lines through a cell that are still open to someone, more for each mark.
// This leaves the tuned weights out, so that tuning does not change the games.
int Activity(const Position& position, Cell cell) {
  int activity = 0;
  for (const Bitboard line : kLines) {
    const bool dead =
        (line & position.own()) != 0 && (line & position.other()) != 0;
    if (!Contains(line, cell) || dead) continue;
    activity += (line & ~position.empty()) == 0 ? 2 : 3;
  }
  return activity;
}

}  // namespace

Position QuietGames::Next(int marks) {
  assert(marks >= 0 && marks <= kMostMarks);
  while (true) {
    if (const std::optional<Position> position = Play(marks)) return *position;
  }
}

std::optional<Position> QuietGames::Play(int marks) {
  const int care = Between(1, kMostCare);
  Position position;
  for (int played = 0;; ++played) {
    const Cell move = SafeMove(position, care);
    if (move == kNoCell) return std::nullopt;
    if (played == marks) break;
    position = position.After(move);
  }
  if (CompletingCells(position.other(), position.own()) != 0)
    return std::nullopt;
  return position;
}

// The most active of `care` random moves, drawn again until it is safe.
Cell QuietGames::SafeMove(const Position& position, int care) {
  const Bitboard threats = CompletingCells(position.other(), position.own());
  Bitboard moves = threats != 0 ? threats : position.empty();
  while (moves != 0) {
    Cell move = AnyOf(moves, random_);
    for (int drawn = 1; drawn < care; ++drawn) {
      const Cell rival = AnyOf(moves, random_);
      if (Activity(position, rival) > Activity(position, move)) move = rival;
    }
    if (AnySequence(position.After(move)).empty()) return move;
    moves &= ~Bit(move);
  }
  return kNoCell;
}

}  // namespace qubic
