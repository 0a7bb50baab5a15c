// What playing (play_run.h) and solving (solve_run.h) share: a loop of turns
// within the limits, the alpha-beta search's turns, and the reports.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include "search/alpha_beta/alpha_beta.h"
#include "search/analysis/best_line.h"
#include "search/analysis/scheduler.h"
#include "search/lookahead/lookahead.h"
#include "search/play/progress_feed.h"
#include "search/play/search_control.h"
#include "search/play/time_plan.h"

namespace qubic {

struct SearchContext {
  AlphaBeta& alpha_beta;
  Solver* solver;  // Play may do without it, and then without the lookahead.
  Lookahead& lookahead;
  SearchControl& control;
  HelperThreads& beside;  // Runs another search during solver turns.
  int threads;
  SearchLimits limits;
  std::optional<TimePlan> plan{};
  ProgressFeed::Listener on_progress{};
};

class SearchRun : protected SearchContext {
 public:
  virtual ~SearchRun() = default;

  // Returns when a limit is reached or nothing is left to do; holding the
  // result back is the caller's part.
  SearchReport Finish() {
    alpha_beta.Begin(
        root_.position(),
        limits.solve ? 1 : std::min(threads, kMostAlphaBetaThreads),
        ExpectedNodes());
    lookahead.Begin();
    SearchFirstDepth();
    if (solver != nullptr) {
      // The book and earlier proofs answer at once, so they need no budget.
      LearnAndReport([&] { Scheduler::LookUp(*solver, root_); });
      LearnAndReport([&] { AskSolver({.nodes = 1}); });
    }
    bool going = true;
    while (going && (!on_progress || work() <= kWorkBeforeLongTurns))
      going = Advance();
    if (going) {
      feed_.RelayDuring([this] {
        while (Advance()) {
        }
      });
    }
    SearchReport report = Report();
    Tally(report);
    return report;
  }

 protected:
  using Microseconds = std::chrono::microseconds;
  enum class Turn { kNone, kAlphaBeta, kSolver, kLookahead };

  // Work is counted in alpha-beta nodes, and never read off the clock, so that
  // a search without a time limit is repeatable.
  static constexpr uint64_t kWorkPerSolverNode = 3;
  static constexpr uint64_t kWorkPerLookaheadNode = 7;
  static constexpr uint64_t kWorkPerMicrosecond = 2;
  // The solver's work for each unit of alpha-beta's, when a proof is the aim.
  static constexpr uint64_t kShareForProof = 64;

  SearchRun(SearchContext context, RootMoves root, const Scheduler& scheduler)
      : SearchContext(std::move(context)),
        root_(std::move(root)),
        scheduler_(scheduler) {}

  virtual Turn NextTurn() const = 0;
  virtual void AskSolver(const Budget& budget) = 0;
  // Whether what was asked has been answered, though more could be learned.
  virtual bool Satisfied() const { return false; }
  virtual Microseconds TimeAllowed(const TimePlan& times) const {
    return times.usual;
  }

  virtual void Take(Turn turn, const Budget& budget) {
    if (turn == Turn::kSolver)
      return LearnAndReport([&] { AskSolver(budget); });
    // Turns grow, so that resuming costs a bounded part of the whole.
    const uint64_t most = kLeastTurn + alpha_beta.nodes() / 2;
    const int depth_before = alpha_beta.depth();
    alpha_beta.Deepen(root_, budget.AtMost(most));
    if (alpha_beta.depth() != depth_before) Publish();
  }

  // How many the alpha-beta search's table should be ready for.
  virtual uint64_t ExpectedNodes() const {
    uint64_t nodes = limits.nodes.value_or(Budget().nodes);
    if (plan && !limits.ponder)
      nodes =
          std::min<uint64_t>(nodes, plan->most.count() * kWorkPerMicrosecond);
    if (limits.depth && *limits.depth < 16)
      nodes = std::min(nodes, uint64_t{256} << 2 * std::max(*limits.depth, 0));
    return nodes;
  }

  // A line that is only shown gets a few nodes, and shares a quarter of what
  // the proofs took with the other lines.
  virtual uint64_t NodesForLine(const RootMove& /*move*/) const {
    const uint64_t spent = scheduler_.nodes();
    return spent == 0 ? 0 : kLeastLineNodes + spent / 4 / root_.wanted();
  }

  virtual SearchReport Report() {
    // Out of time, it is still worth a moment to show how a proven game ends.
    Budget budget = BudgetLeft(control.Poll());
    if (budget.Interrupted()) budget = Moment();
    for (RootMove& move : root_.wanted_moves()) {
      if (move.plies) ExtendLine(move, budget.AtMost(0));
    }
    const int depth = std::max(alpha_beta.depth(), 1);
    const int solver_full = solver != nullptr ? solver->PermilleFull() : 0;
    return {.variations = root_.Variations(),
            .score = root_.score(),
            .depth = depth,
            .selective_depth = std::max(depth, alpha_beta.selective_depth()),
            .permille_full = std::max(alpha_beta.PermilleFull(), solver_full),
            .stopped = stopped_,
            .distance = root_.distance()};
  }

  uint64_t solver_work() const { return solver_nodes() * kWorkPerSolverNode; }
  uint64_t lookahead_work() const {
    return lookahead.nodes() * kWorkPerLookaheadNode;
  }
  uint64_t work() const {
    return alpha_beta.nodes() + solver_work() + lookahead_work();
  }

  bool SolverHasWork() const {
    return solver != nullptr && scheduler_.Next(root_);
  }
  bool AlphaBetaHasWork() const {
    // Past this depth it has nothing to add.
    int useful = 0;
    for (const RootMove& move : root_.wanted_moves()) {
      useful = std::max(useful, move.plies ? *move.plies - 2
                                           : Count(root_.position().empty()));
    }
    return !alpha_beta.CaughtUp(root_) ||
           alpha_beta.depth() < std::min(useful, limits.depth.value_or(useful));
  }
  Turn AlphaBetasTurn() const {
    return AlphaBetaHasWork() ? Turn::kAlphaBeta : Turn::kNone;
  }
  // A depth is a limit for the solver too, through its `share` of the work.
  bool SolverIsDue(uint64_t share) const {
    return solver_work() < share * alpha_beta.nodes() ||
           (!AlphaBetaHasWork() && !AtDepthLimit());
  }

  RootMoves root_;
  Scheduler scheduler_;

 private:
  // Each is set up at the start, which an easy position has to wait for.
  static constexpr int kMostAlphaBetaThreads = 8;
  static constexpr uint64_t kLeastTurn = 200;
  static constexpr uint64_t kLeastLineNodes = 300;
  // From here on, a turn may outlast the time between two reports.
  static constexpr uint64_t kWorkBeforeLongTurns = 100'000;

  // Takes a turn, or returns false if the search is over.
  bool Advance() {
    const SearchControl::State state = control.Poll();
    SolveLines(state);
    const bool waiting = limits.infinite || !state.clock_start;
    if (!waiting && Satisfied()) return false;
    const Budget budget = BudgetLeft(state);
    const Turn turn = NextTurn();
    if (budget.nodes == 0 || turn == Turn::kNone) return false;
    stopped_ = state.stopped;
    if (stopped_ || Clock::now() >= budget.deadline) return false;
    feed_.SendWhatIsDue();
    Take(turn, budget);
    return true;
  }

  // What is worth spending even when the time is up.
  static Budget Moment() {
    return {.deadline = Clock::now() + Microseconds(500)};
  }

  uint64_t solver_nodes() const {
    return solver != nullptr ? solver->total_nodes() - earlier_solver_nodes_
                             : 0;
  }
  uint64_t nodes() const {
    return alpha_beta.nodes() + solver_nodes() + lookahead.nodes();
  }

  Budget BudgetLeft(const SearchControl::State& state) const {
    Budget budget{.stop = &control.changed()};
    if (plan && state.clock_start)
      budget.deadline = *state.clock_start + TimeAllowed(*plan);
    return limits.nodes ? budget.AtMost(*limits.nodes).Less(nodes()) : budget;
  }

  // Even with no budget at all, it is worth a moment not to lose to a sequence.
  void SearchFirstDepth() {
    Budget budget = BudgetLeft(control.Poll());
    budget.nodes = Budget().nodes;
    if (alpha_beta.Deepen(root_, budget) || alpha_beta.Deepen(root_, Moment()))
      Publish();
  }

  bool AtDepthLimit() const {
    return limits.depth && alpha_beta.depth() >= *limits.depth &&
           alpha_beta.CaughtUp(root_);
  }

  // Runs `learn`, which proves things, and reports what has come of it.
  void LearnAndReport(const std::function<void()>& learn) {
    const auto shown_before = Shown();
    learn();
    root_.Rank();
    if (Shown() != shown_before) Publish();
  }

  // Changes with the depth, and when a reported move or the position is newly
  // proven, or its distance is narrowed.
  std::tuple<int, Bitboard, bool, int> Shown() const {
    const auto gap = [](const Distance& distance) {
      return distance.within.value_or(kCellCount) - distance.at_least;
    };
    Bitboard proven = 0;
    int gaps = gap(root_.distance());
    for (const RootMove& move : root_.wanted_moves()) {
      if (move.value.settled()) proven |= Bit(move.cell);
      gaps += gap(move.distance());
    }
    return {alpha_beta.depth(), proven, root_.value().settled(), gaps};
  }

  void Publish() {
    if (on_progress) feed_.Publish(Report());
  }

  // Only an exact distance binds the loser's moves.
  static Distance DistanceOfLine(const RootMove& move) {
    const Distance distance = move.distance();
    return distance.exact() ? distance : Distance{0, distance.within};
  }
  void ExtendLine(RootMove& move, const Budget& budget) {
    ExtendBestLine(solver, root_.position(), move.value.at_least,
                   DistanceOfLine(move), budget, move.pv);
  }

  // Has the solver play out each wanted move whose distance has changed.
  void SolveLines(const SearchControl::State& state) {
    if (solver == nullptr) return;
    for (RootMove& move : root_.wanted_moves()) {
      const bool exact = move.distance().exact().has_value();
      const Distance distance = DistanceOfLine(move);
      if (!move.plies || (!exact && root_.wanted() > 1) ||
          std::exchange(distance_of_line_[move.cell], distance) == distance) {
        continue;
      }
      const Budget budget = BudgetLeft(state).AtMost(NodesForLine(move));
      // A line from before the distance was exact need not be best play.
      if (exact) move.pv.resize(1);
      ExtendLine(move, budget);
    }
  }

  // Also runs during a turn.
  void Tally(SearchReport& report) const {
    report.nodes = nodes();
    report.elapsed =
        std::chrono::duration_cast<Microseconds>(Clock::now() - start_);
  }

  const Clock::time_point start_ = Clock::now();
  const uint64_t earlier_solver_nodes_ =
      solver != nullptr ? solver->total_nodes() : 0;
  // By move: the distance for which the solver has given it a line.
  std::array<Distance, kCellCount> distance_of_line_{};
  bool stopped_ = false;
  ProgressFeed feed_{on_progress,
                     [this](SearchReport& report) { Tally(report); }};
};

}  // namespace qubic
