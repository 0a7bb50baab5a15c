#include "tools/cli/commands/match/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace qubic::match {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kKinds = std::tuple_size_v<PairCounts>;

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

// How many standard deviations the pairs lie from a true score of `mean`, by
// the likelihood ratio. It needs no estimate of their spread, which a few pairs
// cannot give, and a better result never lowers either end of the interval.
double DeviationsFrom(const PairCounts& pairs, double mean) {
  return std::sqrt(std::max(0.0, -2 * LogLikelihood(pairs, mean)));
}

// The end of the 95% interval that lies between the observed score and `limit`.
double IntervalEnd(const PairCounts& pairs, double score, double limit) {
  while (std::abs(limit - score) > 1e-12) {
    const double middle = (score + limit) / 2;
    (DeviationsFrom(pairs, middle) < kNormal95 ? score : limit) = middle;
  }
  return limit;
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
  const double lead =
      mean == 0.5 ? 0 : std::copysign(DeviationsFrom(pairs, 0.5), mean - 0.5);
  return EloEstimate{.elo = EloOfScore(mean),
                     .low = EloOfScore(IntervalEnd(pairs, mean, 0)),
                     .high = EloOfScore(IntervalEnd(pairs, mean, 1)),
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
