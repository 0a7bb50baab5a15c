#include "tools/commands/match/standing.h"

#include <cassert>
#include <numeric>
#include <optional>
#include <utility>

namespace qubic::match {

void Standing::Add(const Record& record) {
  const int game = record.number;
  assert(!Has(game));
  int8_t earned = 1;
  if (const std::optional<Player> winner = record.winner()) {
    earned = EngineOf(game, *winner) == 0 ? 2 : 0;
  }
  if (std::cmp_less_equal(half_points_.size(), game)) {
    half_points_.resize(game + 1, kUnplayed);
  }
  half_points_[game] = earned;
  ++by_half_points_[earned];
  if (const int partner = game ^ 1; Has(partner)) {
    ++pairs_[earned + half_points_[partner]];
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
         settings.sprt->Judge(pairs_) != Sprt::Verdict::kUndecided;
}

}  // namespace qubic::match
