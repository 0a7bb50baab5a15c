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
  ScoreTable& table;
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

class SearchRun {
 public:
  virtual ~SearchRun() = default;

  // Returns when a limit is reached or nothing is left to do; holding the
  // result back is the caller's part.
  SearchReport Finish() {
    context_.table.BeginSearch(ExpectedNodes());
    context_.alpha_beta.Begin(
        root_.position(),
        limits_.solve ? 1 : std::min(context_.threads, kMostAlphaBetaThreads));
    context_.lookahead.Begin();
    SearchFirstDepth();
    if (solver_ != nullptr) {
      // The book and earlier proofs answer at once, so they need no budget.
      LearnAndReport([&] { Scheduler::LookUp(*solver_, root_); });
      LearnAndReport([&] { AskSolver({.nodes = 1}); });
    }
    bool going = true;
    while (going && (!context_.on_progress || work() <= kWorkBeforeLongTurns))
      going = Advance();
    if (going) {
      feed_.RelayDuring([this] {
        while (Advance()) {
        }
      });
    }
    SearchReport report = Report();
    Tally(report);
    report.stopped = stopped_;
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
      : context_(std::move(context)),
        root_(std::move(root)),
        scheduler_(scheduler) {}

  virtual Turn NextTurn() const = 0;
  virtual void AskSolver(const Budget& budget) = 0;
  // Whether what was asked has been answered, though more could be learned.
  virtual bool Satisfied() const { return false; }
  virtual Microseconds TimeAllowed(const TimePlan& plan) const {
    return plan.usual;
  }

  virtual void Take(Turn turn, const Budget& budget) {
    if (turn == Turn::kSolver)
      return LearnAndReport([&] { AskSolver(budget); });
    // Turns grow, so that resuming costs a bounded part of the whole.
    const uint64_t most = kLeastTurn + context_.alpha_beta.nodes() / 2;
    const int depth_before = depth_;
    Deepen(budget.AtMost(most), true);
    if (depth_ != depth_before) Publish();
  }

  // How many the alpha-beta search's table should be ready for.
  virtual uint64_t ExpectedNodes() const {
    uint64_t nodes = limits_.nodes.value_or(Budget().nodes);
    if (plan_ && !limits_.ponder)
      nodes =
          std::min<uint64_t>(nodes, plan_->most.count() * kWorkPerMicrosecond);
    if (limits_.depth && *limits_.depth < 16)
      nodes = std::min(nodes, uint64_t{256} << 2 * std::max(*limits_.depth, 0));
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
    Budget budget = BudgetLeft(context_.control.Poll());
    if (budget.Interrupted()) budget = Moment();
    for (RootMove& move : root_.wanted_moves()) {
      if (move.plies) ExtendLine(move, budget.AtMost(0));
    }
    SearchReport report;
    report.variations = root_.Variations();
    report.score = root_.score();
    report.distance = root_.distance();
    report.depth = std::max(depth_, 1);
    report.selective_depth =
        std::max(report.depth, context_.alpha_beta.selective_depth());
    report.permille_full =
        std::max(context_.table.PermilleFull(),
                 solver_ != nullptr ? solver_->PermilleFull() : 0);
    return report;
  }

  uint64_t solver_work() const { return solver_nodes() * kWorkPerSolverNode; }
  uint64_t lookahead_work() const {
    return context_.lookahead.nodes() * kWorkPerLookaheadNode;
  }
  uint64_t work() const {
    return context_.alpha_beta.nodes() + solver_work() + lookahead_work();
  }

  bool SolverHasWork() const {
    return solver_ != nullptr && scheduler_.Next(root_);
  }
  bool AlphaBetaHasWork() const {
    return !AtDepthLimit() && !(CaughtUp() && depth_ >= UsefulDepth());
  }
  Turn AlphaBetasTurn() const {
    return AlphaBetaHasWork() ? Turn::kAlphaBeta : Turn::kNone;
  }
  // A depth is a limit for the solver too, through its `share` of the work.
  bool SolverIsDue(uint64_t share) const {
    return solver_work() < share * context_.alpha_beta.nodes() ||
           (!AlphaBetaHasWork() && !AtDepthLimit());
  }

  // Goes on with a depth, or begins the next. Returns whether it finished.
  bool Deepen(const Budget& budget, bool with_helpers) {
    if (!midway_ && CaughtUp()) target_depth_ = depth_ + 1;
    midway_ =
        !context_.alpha_beta.Search(root_, target_depth_, budget, with_helpers);
    if (!midway_) depth_ = target_depth_;
    return !midway_;
  }

  const SearchContext context_;
  const SearchLimits& limits_ = context_.limits;
  const std::optional<TimePlan>& plan_ = context_.plan;
  Solver* const solver_ = context_.solver;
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
    const SearchControl::State state = context_.control.Poll();
    SolveLines(state);
    const bool waiting = limits_.infinite || !state.clock_start;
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
    return solver_ != nullptr ? solver_->total_nodes() - earlier_solver_nodes_
                              : 0;
  }
  uint64_t nodes() const {
    return context_.alpha_beta.nodes() + solver_nodes() +
           context_.lookahead.nodes();
  }

  Budget BudgetLeft(const SearchControl::State& state) const {
    Budget budget{.stop = &context_.control.changed()};
    if (plan_ && state.clock_start)
      budget.deadline = *state.clock_start + TimeAllowed(*plan_);
    return limits_.nodes ? budget.AtMost(*limits_.nodes).Less(nodes()) : budget;
  }

  // Even with no budget at all, it is worth a moment not to lose to a sequence.
  void SearchFirstDepth() {
    Budget budget = BudgetLeft(context_.control.Poll());
    budget.nodes = Budget().nodes;
    if (context_.alpha_beta.Search(root_, 1, budget) ||
        context_.alpha_beta.Search(root_, 1, Moment())) {
      depth_ = 1;
      Publish();
    }
  }

  // The depth past which the alpha-beta search has nothing to add.
  int UsefulDepth() const {
    int depth = 0;
    for (const RootMove& move : root_.wanted_moves()) {
      depth = std::max(depth, move.plies ? *move.plies - 2
                                         : Count(root_.position().empty()));
    }
    return depth;
  }
  bool CaughtUp() const {
    return depth_ > 0 && AlphaBeta::Reached(root_, depth_);
  }
  bool AtDepthLimit() const {
    return CaughtUp() && limits_.depth && depth_ >= *limits_.depth;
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
    return {depth_, proven, root_.value().settled(), gaps};
  }

  void Publish() {
    if (context_.on_progress) feed_.Publish(Report());
  }

  // Only an exact distance binds the loser's moves.
  static Distance DistanceOfLine(const RootMove& move) {
    const Distance distance = move.distance();
    return distance.exact() ? distance : Distance{0, distance.within};
  }
  void ExtendLine(RootMove& move, const Budget& budget) {
    ExtendBestLine(solver_, root_.position(), move.value.at_least,
                   DistanceOfLine(move), budget, move.pv);
  }

  // Has the solver play out each wanted move whose distance has changed.
  void SolveLines(const SearchControl::State& state) {
    if (solver_ == nullptr) return;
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
      solver_ != nullptr ? solver_->total_nodes() : 0;
  // By move: the distance for which the solver has given it a line.
  std::array<Distance, kCellCount> distance_of_line_{};
  int depth_ = 0;  // The deepest finished.
  int target_depth_ = 1;
  bool midway_ = false;  // Through target_depth_.
  bool stopped_ = false;
  ProgressFeed feed_{context_.on_progress,
                     [this](SearchReport& report) { Tally(report); }};
};

}  // namespace qubic
