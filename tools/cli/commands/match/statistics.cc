#include "tools/cli/commands/match/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kKinds = std::tuple_size_v<PairCounts>;
constexpr double kEloPerLogit = 400 / std::numbers::ln10;
// 95% of a normal distribution lies within so many standard deviations.
constexpr double kNormal95 = 1.959963984540054;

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

using Matrix = std::vector<std::vector<double>>;

// Gauss-Jordan in place. A positive definite matrix needs no pivoting.
void Invert(Matrix& matrix) {
  for (size_t i = 0; i < matrix.size(); ++i) {
    const double pivot = std::exchange(matrix[i][i], 1);
    for (double& entry : matrix[i]) entry /= pivot;
    for (size_t row = 0; row < matrix.size(); ++row) {
      if (row == i) continue;
      const double factor = std::exchange(matrix[row][i], 0);
      for (size_t column = 0; column < matrix.size(); ++column) {
        matrix[row][column] -= factor * matrix[i][column];
      }
    }
  }
}

// How the results differ from what some strengths, in logits, predict.
struct RatingFit {
  RatingFit(const std::vector<double>& strengths,
            const std::vector<PairCounts>& pairings)
      : surplus(strengths.size()),
        // A constant in every entry pins the mean, which the results leave
        // free.
        response(strengths.size(), std::vector<double>(strengths.size(), 1)) {
    const double imaginary = 0.5 / static_cast<double>(strengths.size() - 1);
    for (int index = 0; std::cmp_less(index, pairings.size()); ++index) {
      const auto [a, b] = PairingAt(index);
      const double expected = 1 / (1 + std::exp(strengths[b] - strengths[a]));
      double& square_sum = squares.emplace_back();
      for (int kind = 0; kind <= 4; ++kind) {
        const double count =
            pairings[index][kind] + (kind % 4 == 0 ? imaginary : 0);
        const double gap = ScoreOfKind(kind) - expected;
        const double slope = count * expected * (1 - expected);
        surplus[a] += count * gap;
        surplus[b] -= count * gap;
        square_sum += count * gap * gap;
        response[a][a] += slope;
        response[b][b] += slope;
        response[a][b] -= slope;
        response[b][a] -= slope;
      }
    }
    Invert(response);
  }

  std::vector<double> surplus;  // By engine: its score less the predicted one.
  std::vector<double> squares;  // By pairing: the sum of its squared gaps.
  Matrix response;              // How each strength moves with each surplus.
};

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

std::vector<Rating> RateEngines(int engines,
                                const std::vector<PairCounts>& pairings) {
  std::vector<double> strengths(engines);
  RatingFit fit(strengths, pairings);
  // Newton's method, in steps too short to overshoot far.
  for (int round = 0; round < 200; ++round) {
    std::vector<double> steps(engines);
    double longest = 0;
    for (int i = 0; i < engines; ++i) {
      steps[i] = std::inner_product(fit.surplus.begin(), fit.surplus.end(),
                                    fit.response[i].begin(), 0.0);
      longest = std::max(longest, std::abs(steps[i]));
    }
    if (longest < 1e-10) break;
    for (int i = 0; i < engines; ++i)
      strengths[i] += steps[i] / std::max(1.0, 2 * longest);
    fit = RatingFit(strengths, pairings);
  }
  // Each pairing's own scatter is carried through to the ratings. The model's
  // would be too wide, since the two games of a pair tend to cancel.
  std::vector<Rating> ratings(engines);
  for (int i = 0; i < engines; ++i) {
    double variance = 0;
    for (int index = 0; std::cmp_less(index, pairings.size()); ++index) {
      const auto [a, b] = PairingAt(index);
      variance += fit.squares[index] *
                  std::pow(fit.response[i][a] - fit.response[i][b], 2);
    }
    ratings[i] = {kEloPerLogit * strengths[i],
                  kEloPerLogit * kNormal95 * std::sqrt(variance)};
  }
  return ratings;
}

}  // namespace qubic::match
