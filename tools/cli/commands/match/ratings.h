// The Elo of each engine in a round robin.
#pragma once

#include <vector>

#include "tools/cli/commands/match/statistics.h"

namespace qubic::match {

struct Rating {
  double elo;    // Above the mean of all engines.
  double error;  // Half the 95% interval.
};

// The ratings under which each engine's expected score is the one that it got
// (the Bradley-Terry model). `pairings` is in the order of PairingAt.
//
// Each engine is also given one imaginary pair, shared among its opponents, as
// likely lost as won. That keeps a rating finite after a clean sweep, and its
// error honest when all pairs scored alike.
std::vector<Rating> RateEngines(int engines,
                                const std::vector<PairCounts>& pairings);

}  // namespace qubic::match
