// One search: shares its time among the alpha-beta search, the solver and the
// lookahead.
#ifndef QUBIC_SEARCH_SEARCH_RUN_H_
#define QUBIC_SEARCH_SEARCH_RUN_H_

#include "search/alpha_beta.h"
#include "search/helper_threads.h"
#include "search/lookahead.h"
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
  Solver* solver;  // Null to do without it, and without the lookahead.
  Lookahead& lookahead;
  SearchControl& control;
  HelperThreads& beside;  // Runs another search during solver turns.
  int threads;
};

// Returns when a limit is reached or nothing is left to do; holding the result
// back is the caller's part. `on_progress` may be empty.
SearchReport RunSearch(const SearchMeans& means, RootMoves root,
                       const SearchLimits& limits, Milliseconds overhead,
                       const ProgressFeed::Listener& on_progress);

}  // namespace qubic

#endif  // QUBIC_SEARCH_SEARCH_RUN_H_
