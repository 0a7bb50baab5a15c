// The results of a match so far.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <unordered_set>
#include <utility>
#include <vector>

#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/statistics.h"

namespace qubic::match {

// One pairing's results, from the side of its first engine.
class Standing {
 public:
  using FaultCounts = std::array<int, kFaultNames.size()>;

  // The pairing's games may come in any order, each at most once.
  void Add(int game, const Record& record);
  bool Has(int game) const;

  int wins() const { return by_half_points_[2]; }
  int draws() const { return by_half_points_[1]; }
  int losses() const { return by_half_points_[0]; }
  int games() const { return wins() + draws() + losses(); }
  // The share of the points. There must be a game.
  double score() const { return (wins() + draws() / 2.0) / games(); }
  const PairCounts& pairs() const { return pairs_; }
  // Games with the start, the sides, the moves and the end of another.
  int repeated_games() const {
    return games() - static_cast<int>(seen_games_.size());
  }
  // The evidence for Elo and SPRT: a pair that copies another adds none.
  const PairCounts& distinct_pairs() const { return distinct_pairs_; }
  const FaultCounts& faults(int place) const { return faults_[place]; }

 private:
  static constexpr int8_t kUnplayed = -1;

  std::vector<int8_t> half_points_;   // By game.
  std::vector<size_t> fingerprints_;  // Likewise.
  std::unordered_set<size_t> seen_games_;
  std::set<std::pair<size_t, size_t>> seen_pairs_;
  std::array<int, 3> by_half_points_{};
  PairCounts pairs_{};
  PairCounts distinct_pairs_{};
  std::array<FaultCounts, 2> faults_{};
};

// The standings of all pairings. Games go by their numbers in the whole match.
class Scoreboard {
 public:
  explicit Scoreboard(const Settings& settings)
      : pairings_(settings.pairings()) {}

  void Add(const Record& record);
  bool Has(int number) const;

  // In the order of PairingAt. Two engines have only the one.
  const std::vector<Standing>& pairings() const { return pairings_; }
  int games() const;
  int repeated_games() const;
  Standing::FaultCounts FaultsOf(int engine) const;

  // Whether the SPRT, if there is one, has its answer.
  bool Decides(const Settings& settings) const;
  bool Completes(const Settings& settings) const {
    return games() >= settings.total_games() || Decides(settings);
  }

 private:
  std::vector<Standing> pairings_;
};

}  // namespace qubic::match
