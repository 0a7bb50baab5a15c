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

  void Begin(const Position& position, int threads);

  // Searches the moves to `depth`, and ranks them. Returns false if the budget
  // ran out; the moves and the table keep enough for a later call to go on.
  bool Search(RootMoves& root, int depth, const Budget& budget,
              bool with_helpers = true);

  // Whether the wanted moves have all been searched to `depth`. A proof from
  // elsewhere undoes this when it promotes another move.
  static bool Reached(const RootMoves& root, int depth);

  // Since Begin. Safe to read from another thread.
  uint64_t nodes() const;
  int selective_depth() const { return workers_.front()->selective_depth(); }

 private:
  ScoreTable& table_;
  std::vector<std::unique_ptr<TreeSearch>> workers_;
  HelperThreads helpers_;
};

}  // namespace qubic
