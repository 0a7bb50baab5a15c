#include "tools/cli/commands/match/ratings.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {
namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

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
  std::vector<double>
      squares;      // By pairing: the sum of its pairs' squared gaps.
  Matrix response;  // How each strength moves with each surplus.
};

}  // namespace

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
