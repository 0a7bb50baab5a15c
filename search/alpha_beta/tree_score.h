// The integer scores inside the alpha-beta search.
#pragma once

namespace qubic {

// Estimates lie well inside kDecisive either way; wins and losses beyond it.
inline constexpr int kDecisive = 15000;
inline constexpr int kInfinity = 16000;

// A line completed `plies` after the root.
constexpr int WinAt(int plies) { return kInfinity - plies; }
constexpr int LossAt(int plies) { return -WinAt(plies); }
constexpr int PliesOf(int score) {
  return kInfinity - (score < 0 ? -score : score);
}
constexpr bool IsWin(int score) { return score >= kDecisive; }
constexpr bool IsLoss(int score) { return score <= -kDecisive; }

// A search's result is exact between the two, and otherwise a bound.
struct Window {
  int alpha = -kInfinity;
  int beta = kInfinity;

  static constexpr Window Above(int score) { return {score, score + 1}; }
  constexpr Window operator-() const { return {-beta, -alpha}; }
  constexpr bool null() const { return beta == alpha + 1; }

  // No pruning can fake these: a win needs one move that wins, and moves are
  // skipped only after one has been found that is not known to lose.
  constexpr bool ProvesWin(int score) const {
    return IsWin(score) && score > alpha;
  }
  constexpr bool ProvesLoss(int score) const {
    return IsLoss(score) && score < beta;
  }
};

}  // namespace qubic
