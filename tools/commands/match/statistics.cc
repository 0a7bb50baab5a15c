#include "tools/commands/match/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace qubic::match {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNormal95 = 1.959963984540054;
constexpr int kKinds = std::tuple_size_v<PairCounts>;

constexpr double ScoreOfKind(int kind) { return kind / (kKinds - 1.0); }

double ScoreOfElo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

double EloOfScore(double score) {
  if (score <= 0) return -kInfinity;
  if (score >= 1) return kInfinity;
  return 400 * std::log10(score / (1 - score));
}

// The log-likelihood of the likeliest distribution of pairs whose mean score is
// `mean`, less a term that does not depend on `mean`. By Lagrange, it gives a
// kind of pair with share p and score s the chance p / (1 + t (s - mean)). The
// right t maximises the concave sum below, over the t that keep every kind's
// denominator from going negative, also those of kinds not yet seen.
double LogLikelihood(const PairCounts& pairs, double mean) {
  const auto sum = [&](auto term) {
    double total = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
      if (pairs[kind] > 0) {
        total += pairs[kind] * term(ScoreOfKind(kind) - mean);
      }
    }
    return total;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double t = 0;
  for (int halving = 0; halving < 48; ++halving) {
    t = (low + high) / 2;
    const double slope = sum([t](double gap) { return gap / (1 + t * gap); });
    (slope > 0 ? low : high) = t;
  }
  return -sum([t](double gap) { return std::log1p(t * gap); });
}

}  // namespace

int PairTotal(const PairCounts& pairs) {
  return std::accumulate(pairs.begin(), pairs.end(), 0);
}

double EloEstimate::error() const {
  return std::isfinite(low) && std::isfinite(high) ? (high - low) / 2
                                                   : kInfinity;
}

std::optional<EloEstimate> EstimateElo(const PairCounts& pairs) {
  const double total = PairTotal(pairs);
  if (total < 2) return std::nullopt;
  double points = 0;
  for (int kind = 0; kind < kKinds; ++kind) {
    points += pairs[kind] * ScoreOfKind(kind);
  }
  const double mean = points / total;
  double squares = 0;
  for (int kind = 0; kind < kKinds; ++kind) {
    squares += pairs[kind] * std::pow(ScoreOfKind(kind) - mean, 2);
  }
  // That all pairs scored alike does not show that the next will. So the spread
  // is then taken as if one had been as far off as a pair can be.
  if (squares == 0) squares = std::pow(std::max(mean, 1 - mean), 2);
  const double deviation = std::sqrt(squares) / total;  // Of the mean.
  const double lead = (mean - 0.5) / deviation;
  return EloEstimate{.elo = EloOfScore(mean),
                     .low = EloOfScore(mean - kNormal95 * deviation),
                     .high = EloOfScore(mean + kNormal95 * deviation),
                     .superiority = std::erfc(-lead / std::sqrt(2.0)) / 2};
}

double Sprt::LowerBound() const { return std::log(beta / (1 - alpha)); }
double Sprt::UpperBound() const { return std::log((1 - beta) / alpha); }

double Sprt::LogLikelihoodRatio(const PairCounts& pairs) const {
  return LogLikelihood(pairs, ScoreOfElo(elo1)) -
         LogLikelihood(pairs, ScoreOfElo(elo0));
}

Sprt::Verdict Sprt::Judge(const PairCounts& pairs) const {
  const double ratio = LogLikelihoodRatio(pairs);
  if (ratio >= UpperBound()) return Verdict::kH1;
  return ratio <= LowerBound() ? Verdict::kH0 : Verdict::kUndecided;
}

}  // namespace qubic::match
