// What a match's results say about the differences in strength.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace qubic::match {

// How many pairs gave the first engine 0, 1/2, 1, 3/2 and 2 points. The two
// games of a pair share an opening, so only whole pairs are independent.
using PairCounts = std::array<int, 5>;

int PairTotal(const PairCounts& pairs);

// The first engine's share of the points in the pairs that `pairs[kind]`
// counts.
constexpr double ScoreOfKind(int kind) { return kind / 4.0; }

// Logistic Elo of the first engine over the second. A figure is infinite where
// its score is 0% or 100%.
struct EloEstimate {
  double elo;
  double low;  // The 95% interval.
  double high;
  double superiority;  // The likelihood that the first engine is stronger.

  // Half the interval's width.
  double error() const;
};

// Nothing until there are two pairs.
std::optional<EloEstimate> EstimateElo(const PairCounts& pairs);

// A sequential probability ratio test of H0, that the first engine is `elo0`
// stronger, against H1, that it is `elo1` stronger.
struct Sprt {
  enum class Verdict : uint8_t { kUndecided, kH0, kH1 };

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  // The chance of accepting H1 when H0 holds.
  double beta = 0.05;   // And the reverse.

  double LowerBound() const;
  double UpperBound() const;
  double LogLikelihoodRatio(const PairCounts& pairs) const;
  Verdict Judge(const PairCounts& pairs) const;
};

// Of an engine in a round robin.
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
