// One thread's alpha-beta below the root, and the integer scores that it gives.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/alpha_beta/score_table.h"
#include "search/budget.h"
#include "search/support/cpu_path.h"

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
constexpr bool IsEstimate(int score) { return !IsWin(score) && !IsLoss(score); }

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

class TreeSearch {
 public:
  virtual ~TreeSearch() = default;

  // Begins a search of an unfinished game, and zeroes the counts.
  virtual void SetRoot(const Position& root) = 0;

  // The score of a root move, or a bound on it outside the window. Nothing if
  // the budget, whose node limit applies to nodes(), ran out first.
  virtual std::optional<int> SearchMove(Cell move, int depth, Window window,
                                        const Budget& budget) = 0;
  // The move just searched and the best play after it, if its score was inside
  // the window.
  virtual std::vector<Cell> pv() const = 0;

  // Safe to read from another thread.
  virtual uint64_t nodes() const = 0;
  virtual int selective_depth() const = 0;
};

QUBIC_DECLARE_HOT(std::unique_ptr<TreeSearch> NewTreeSearch(ScoreTable& table))

}  // namespace qubic
