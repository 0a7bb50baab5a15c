#include "tools/commands/match/standing.h"

#include <cassert>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation.h"

namespace qubic::match {
namespace {

size_t Fingerprint(const Record& record) {
  return std::hash<std::string>()(absl::StrCat(
      EngineOf(record.number, Player::kX), ToNotation(record.game.start()),
      absl::StrJoin(CellNames(record.game.moves()), ""), ResultText(record)));
}

}  // namespace

void Standing::Add(const Record& record) {
  const int game = record.number;
  assert(!Has(game));
  int8_t earned = 1;
  if (const std::optional<Player> winner = record.winner()) {
    earned = EngineOf(game, *winner) == 0 ? 2 : 0;
  }
  if (std::cmp_less_equal(half_points_.size(), game)) {
    half_points_.resize(game + 1, kUnplayed);
    fingerprints_.resize(game + 1);
  }
  half_points_[game] = earned;
  fingerprints_[game] = Fingerprint(record);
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
    ++faults_[EngineOf(game, forfeit->player)]
             [static_cast<int>(forfeit->fault)];
  }
}

bool Standing::Has(int game) const {
  return std::cmp_less(game, half_points_.size()) &&
         half_points_[game] != kUnplayed;
}

int Standing::forfeits() const {
  int total = 0;
  for (const FaultCounts& counts : faults_) {
    total = std::accumulate(counts.begin(), counts.end(), total);
  }
  return total;
}

bool Standing::Decides(const Settings& settings) const {
  return settings.sprt &&
         settings.sprt->Judge(distinct_pairs_) != Sprt::Verdict::kUndecided;
}

}  // namespace qubic::match
