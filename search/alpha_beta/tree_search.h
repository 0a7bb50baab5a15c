// One thread's alpha-beta below the root.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/alpha_beta/score_table.h"
#include "search/alpha_beta/tree_score.h"
#include "search/budget.h"
#include "search/support/cpu_path.h"

namespace qubic {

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
