// The results of a match so far.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/statistics.h"

namespace qubic::match {

using FaultCounts = std::array<int, kFaultNames.size()>;

struct Tally {
  std::array<int, 3> by_half_points{};

  int wins() const { return by_half_points[2]; }
  int draws() const { return by_half_points[1]; }
  int losses() const { return by_half_points[0]; }
  int games() const { return wins() + draws() + losses(); }
  double points() const { return wins() + draws() / 2.0; }
  // The share of the points.
  std::optional<double> score() const {
    return games() > 0 ? std::optional(points() / games()) : std::nullopt;
  }
};

// One engine's results.
struct Standing {
  std::vector<Tally> against;  // By engine.
  Tally total{};
  FaultCounts faults{};
  bool has_pair = false;
};

class Match {
 public:
  explicit Match(Settings checked);

  // Games may come in any order, each at most once.
  void Add(const Record& record);
  bool Has(int number) const { return played_.contains(number); }

  int games() const { return static_cast<int>(played_.size()); }
  // Games with the start, the sides, the moves and the end of another.
  int repeated_games() const {
    return games() - static_cast<int>(seen_games_.size());
  }
  // Whether the SPRT, if there is one, has its answer.
  bool decided() const;
  bool complete() const {
    return games() >= settings.total_games() || decided();
  }

  Settings settings;
  std::vector<Standing> standings;  // By engine.
  int forfeits = 0;
  // In the order of PairingAt, and from the side of its first engine.
  std::vector<PairCounts> pairs;
  // The evidence for Elo and SPRT: a pair that copies another adds none.
  std::vector<PairCounts> distinct_pairs;

 private:
  struct Played {
    size_t fingerprint;
    int half_points_of_x;
  };

  std::unordered_map<int, Played> played_;  // By number.
  std::unordered_set<size_t> seen_games_;
  std::set<std::pair<size_t, size_t>> seen_pairs_;
};

}  // namespace qubic::match
