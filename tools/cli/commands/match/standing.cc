#include "tools/cli/commands/match/standing.h"

#include <cassert>
#include <functional>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation.h"

namespace qubic::match {
namespace {

size_t Fingerprint(int game, const Record& record) {
  return std::hash<std::string>()(absl::StrCat(
      PlaceInPairing(game, Player::kX), ToNotation(record.game.start()),
      absl::StrJoin(CellNames(record.game.moves()), ""), ResultText(record)));
}

}  // namespace

void Standing::Add(int game, const Record& record) {
  assert(!Has(game));
  int8_t earned = 1;
  if (const std::optional<Player> winner = record.winner()) {
    earned = PlaceInPairing(game, *winner) == 0 ? 2 : 0;
  }
  if (std::cmp_less_equal(half_points_.size(), game)) {
    half_points_.resize(game + 1, kUnplayed);
    fingerprints_.resize(game + 1);
  }
  half_points_[game] = earned;
  fingerprints_[game] = Fingerprint(game, record);
  seen_games_.insert(fingerprints_[game]);
  ++by_half_points_[earned];
  if (const int partner = game ^ 1; Has(partner)) {
    const int kind = earned + half_points_[partner];
    ++pairs_[kind];
    if (seen_pairs_.emplace(fingerprints_[game & ~1], fingerprints_[game | 1])
            .second) {
      ++distinct_pairs_[kind];
    }
  }
  if (const std::optional<Forfeit>& forfeit = record.forfeit) {
    ++faults_[PlaceInPairing(game, forfeit->player)]
             [static_cast<int>(forfeit->fault)];
  }
}

bool Standing::Has(int game) const {
  return std::cmp_less(game, half_points_.size()) &&
         half_points_[game] != kUnplayed;
}

void Scoreboard::Add(const Record& record) {
  const int count = static_cast<int>(pairings_.size());
  pairings_[record.number % count].Add(record.number / count, record);
}

bool Scoreboard::Has(int number) const {
  const int count = static_cast<int>(pairings_.size());
  return pairings_[number % count].Has(number / count);
}

int Scoreboard::games() const {
  int total = 0;
  for (const Standing& standing : pairings_) total += standing.games();
  return total;
}

int Scoreboard::repeated_games() const {
  int total = 0;
  for (const Standing& standing : pairings_) total += standing.repeated_games();
  return total;
}

Standing::FaultCounts Scoreboard::FaultsOf(int engine) const {
  Standing::FaultCounts total{};
  for (int index = 0; std::cmp_less(index, pairings_.size()); ++index) {
    for (const int place : {0, 1}) {
      if (PairingAt(index)[place] != engine) continue;
      for (size_t kind = 0; kind < total.size(); ++kind) {
        total[kind] += pairings_[index].faults(place)[kind];
      }
    }
  }
  return total;
}

bool Scoreboard::Decides(const Settings& settings) const {
  return settings.sprt && settings.sprt->Judge(pairings_[0].distinct_pairs()) !=
                              Sprt::Verdict::kUndecided;
}

}  // namespace qubic::match
