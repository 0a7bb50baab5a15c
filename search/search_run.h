// One search: shares its time between the alpha-beta search and the solver.
#ifndef QUBIC_SEARCH_SEARCH_RUN_H_
#define QUBIC_SEARCH_SEARCH_RUN_H_

#include "search/alpha_beta.h"
#include "search/helper_threads.h"
#include "search/progress_feed.h"
#include "search/root_moves.h"
#include "search/score_table.h"
#include "search/search_control.h"
#include "search/search_limits.h"
#include "search/search_report.h"
#include "search/solver.h"

namespace qubic {

struct SearchMeans {
  ScoreTable& table;
  AlphaBeta& alpha_beta;
  Solver* solver;  // Null to do without.
  SearchControl& control;
  HelperThreads& beside;  // Runs the alpha-beta search during solver turns.
  int threads;
};

// Returns when a limit is reached or nothing is left to do; holding the result
// back is the caller's part. `on_progress` may be empty.
SearchReport RunSearch(const SearchMeans& means, RootMoves root,
                       const SearchLimits& limits, Milliseconds overhead,
                       const ProgressFeed::Listener& on_progress);

}  // namespace qubic

#endif  // QUBIC_SEARCH_SEARCH_RUN_H_
