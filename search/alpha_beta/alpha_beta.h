// Iterative deepening over the root moves, on one thread or several.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/position.h"
#include "search/alpha_beta/score_table.h"
#include "search/alpha_beta/tree_search.h"
#include "search/analysis/root_moves.h"
#include "search/budget.h"
#include "search/support/helper_threads.h"

namespace qubic {

class AlphaBeta {
 public:
  explicit AlphaBeta(ScoreTable& table) : table_(table) {}

  // The table is made ready for about `expected_nodes`.
  void Begin(const Position& position, int threads = 1,
             uint64_t expected_nodes = Budget().nodes);

  // Goes on with a depth, or begins the next, and ranks the moves. Returns
  // false if the budget ran out; the moves and the table keep enough for a
  // later call.
  bool Deepen(RootMoves& root, const Budget& budget, bool with_helpers = true);
  // The deepest finished.
  int depth() const { return depth_; }
  // Whether the wanted moves have all been searched to depth(). A proof from
  // elsewhere undoes this when it promotes another move.
  bool CaughtUp(const RootMoves& root) const;

  // Since Begin. Safe to read from another thread.
  uint64_t nodes() const;
  int selective_depth() const { return workers_.front()->selective_depth(); }
  int PermilleFull() const { return table_.PermilleFull(); }

 private:
  ScoreTable& table_;
  std::vector<std::unique_ptr<TreeSearch>> workers_;
  int depth_ = 0;
  int target_depth_ = 1;
  bool midway_ = false;  // Through target_depth_.
  HelperThreads helpers_;
};

}  // namespace qubic
