// One search, in which alpha-beta, the solver and the lookahead take turns. It
// chooses a move to play, unless the limits ask a question:
//  - `solve` gives the solver all threads, and alpha-beta only supplies
//    estimates meanwhile.
//  - `mate_plies` asks whether the mover wins so soon. If he does not, a move
//    must still be chosen, so the search goes on for a while as in play.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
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

class SearchRun : private SearchContext {
 public:
  SearchRun(const SearchContext& context, RootMoves root)
      : SearchContext(context), root_(std::move(root)) {}

  // Returns when a limit is reached or nothing is left to do; holding the
  // result back is the caller's part.
  SearchReport Finish() {
    alpha_beta.Begin(
        root_.position(),
        limits.solve ? 1 : std::min(threads, kMostAlphaBetaThreads),
        ExpectedNodes());
    lookahead.Begin();
    // Even with no budget at all, it is worth a moment not to lose to a
    // sequence.
    Budget time_left = BudgetLeft(control.Poll());
    time_left.nodes = Budget().nodes;
    if (alpha_beta.Deepen(root_, time_left) ||
        alpha_beta.Deepen(root_, Moment()))
      Publish();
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

 private:
  using Microseconds = std::chrono::microseconds;
  enum class Turn { kNone, kAlphaBeta, kSolver, kLookahead };

  // Work is counted in alpha-beta nodes, and never read off the clock, so that
  // a search without a time limit is repeatable.
  static constexpr uint64_t kWorkPerSolverNode = 3;
  static constexpr uint64_t kWorkPerLookaheadNode = 7;
  static constexpr uint64_t kWorkPerMicrosecond = 2;
  // The work of the other searches, for each unit of alpha-beta's.
  static constexpr uint64_t kLookaheadShare = 18;
  static constexpr uint64_t kSolverShare = 6;
  static constexpr uint64_t kSolverShareForProof = 64;
  // Once the value is proven, choosing among equal moves is worth only so much.
  static constexpr uint64_t kWorkOnceSettled = 100'000;
  // With no other limit, what was not asked for gets this much.
  static constexpr uint64_t kWorkUnasked = 1'000'000;
  // Less is worth no thread.
  static constexpr uint64_t kWorkBeforeSplit = 1000;
  // From here on, a turn may outlast the time between two reports.
  static constexpr uint64_t kWorkBeforeLongTurns = 100'000;
  // These are in each search's own nodes.
  static constexpr uint64_t kLeastAlphaBetaTurn = 200;
  static constexpr uint64_t kLookaheadTurn = 100;
  static constexpr uint64_t kShortSolverTurn = 2000;
  static constexpr uint64_t kLeastLineNodes = 300;
  // Each is set up at the start, which an easy position has to wait for.
  static constexpr int kMostAlphaBetaThreads = 8;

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

  Turn NextTurn() const {
    if (LookaheadHasWork() && !MaySplit() &&
        lookahead_work() * kSolverShare < solver_work() * kLookaheadShare) {
      return Turn::kLookahead;
    }
    const bool solver_has_work = SolverHasWork();
    if (solver_has_work && SolverIsDue()) return Turn::kSolver;
    if (limits.solve && !solver_has_work) return Turn::kNone;
    return AlphaBetaHasWork() ? Turn::kAlphaBeta : Turn::kNone;
  }

  void Take(Turn turn, const Budget& budget) {
    if (turn == Turn::kLookahead) {
      lookahead.Search(root_, budget.AtMost(kLookaheadTurn));
    } else if (turn == Turn::kSolver) {
      LearnAndReport([&] { AskSolver(budget); });
    } else {
      // Turns grow, so that resuming costs a bounded part of the whole.
      const uint64_t most = kLeastAlphaBetaTurn + alpha_beta.nodes() / 2;
      const int depth_before = alpha_beta.depth();
      alpha_beta.Deepen(root_, budget.AtMost(most));
      if (alpha_beta.depth() != depth_before) Publish();
    }
    // Proofs change the lookahead's favourite too, so this follows every turn.
    if (lookahead.nodes() != 0) {
      root_.Suggest(lookahead.Favourite(root_));
      root_.Rank();
    }
    if (!settled_at_ && Settled()) settled_at_ = work();
  }

  void AskSolver(const Budget& budget) {
    if (limits.solve) {
      solver->set_threads(threads);
      scheduler_.Step(*solver, root_, budget);
      return;
    }
    const std::optional<SolverTurn> turn = scheduler_.Next(root_);
    if (!turn) return;
    Solution answer;
    beside.During([&] {
      const bool split = MaySplit() && StartBeside(*turn);
      solver->set_threads(threads - (split ? 1 : 0));
      answer = turn->Ask(*solver, budget);
    });
    const Cell favourite = root_.best().cell;
    scheduler_.Learn(*turn, answer, root_);
    root_.Rank();
    favourite_refuted_ |=
        root_.best().cell != favourite && !root_.best().score().proven();
  }

  // Whether a thread can work on another search during the solver's turns. A
  // node limit cannot be shared that way.
  bool MaySplit() const {
    return threads > 1 && !limits.nodes && work() >= kWorkBeforeSplit;
  }

  // Starts another search on a thread beside the solver's `turn`, if that pays.
  // The lookahead needs a thread more than the solver does, whose threads also
  // gain little in a short turn.
  bool StartBeside(const SolverTurn& turn) {
    const Budget until_recalled{.stop = beside.stop()};
    if (LookaheadHasWork()) {
      beside.Start([=, this] { lookahead.Search(root_, until_recalled); });
      return true;
    }
    if (!AlphaBetaHasWork() || turn.limits.nodes >= kShortSolverTurn)
      return false;
    beside.Start([=, this] {
      while (AlphaBetaHasWork() &&
             alpha_beta.Deepen(root_, until_recalled, false)) {
      }
    });
    return true;
  }

  bool LookaheadHasWork() const {
    return solver != nullptr && !SeeksProof() && !root_.value().settled() &&
           !lookahead.finished();
  }
  bool SolverHasWork() const {
    return solver != nullptr && scheduler_.Next(root_);
  }
  // A depth is a limit for the solver too, through its share of the work.
  bool SolverIsDue() const {
    // In `solve` the other threads wait for alpha-beta, so the more of them
    // there are, the less time it gets.
    const uint64_t held = limits.solve && !limits.depth ? solver->threads() : 1;
    const uint64_t share =
        SeeksProof() ? kSolverShareForProof * held * held : kSolverShare;
    return solver_work() < share * alpha_beta.nodes() ||
           (!AlphaBetaHasWork() && !AtDepthLimit());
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
  bool AtDepthLimit() const {
    return limits.depth && alpha_beta.depth() >= *limits.depth &&
           alpha_beta.CaughtUp(root_);
  }

  bool NoMate() const { return mate_ && root_.LeastToWin() > *mate_; }
  // Whether a proof is all that is sought, for which the lookahead is no use.
  bool SeeksProof() const {
    return limits.solve || (mate_ && !NoMate()) || root_.value().decisive();
  }
  bool Settled() const {
    return mate_ ? root_.SettlesWinWithin(*mate_) : root_.value().settled();
  }
  bool ChoosingAmongEquals() const {
    return !limits.solve && !mate_ && !limits.depth && Settled() &&
           (root_.wanted() == 1 || solver == nullptr ||
            !scheduler_.HasOpenValues(root_));
  }

  // Whether what was asked has been answered, though more could be learned.
  bool Satisfied() const {
    if (limits.solve) return false;
    const uint64_t since = settled_at_ ? work() - *settled_at_ : 0;
    if (NoMate()) return root_.value().settled() || since >= kWorkUnasked;
    if (mate_)
      return Settled() && (!SolverHasWork() || since >= kWorkOnceSettled);
    const auto& moves = root_.moves();
    const bool no_choice =
        moves.size() == 1 ||
        (moves[1].value.Is(Value::kLoss) && !moves[0].value.Is(Value::kLoss));
    if (no_choice && plan && plan->on_clock && root_.wanted() == 1) return true;
    if (!ChoosingAmongEquals()) return false;
    if (SolverHasWork()) return !plan && !limits.nodes && since >= kWorkUnasked;
    return since >= kWorkOnceSettled ||
           (root_.wanted() == 1 && root_.distance().exact());
  }

  Microseconds TimeAllowed(const TimePlan& times) const {
    if (!ChoosingAmongEquals())
      return favourite_refuted_ ? times.most : times.usual;
    return SolverHasWork() ? std::max(times.settled, times.usual / 2)
                           : times.settled;
  }

  Budget BudgetLeft(const SearchControl::State& state) const {
    Budget budget{.stop = &control.changed()};
    if (plan && state.clock_start)
      budget.deadline = *state.clock_start + TimeAllowed(*plan);
    return limits.nodes ? budget.AtMost(*limits.nodes).Less(nodes()) : budget;
  }

  // What is worth spending even when the time is up.
  static Budget Moment() {
    return {.deadline = Clock::now() + Microseconds(500)};
  }

  // How many the alpha-beta search's table should be ready for.
  uint64_t ExpectedNodes() const {
    uint64_t most = limits.nodes.value_or(Budget().nodes);
    if (limits.solve) most = std::min<uint64_t>(most, 100'000);
    if (plan && !limits.ponder)
      most = std::min<uint64_t>(most, plan->most.count() * kWorkPerMicrosecond);
    if (limits.depth && *limits.depth < 16)
      most = std::min(most, uint64_t{256} << 2 * std::max(*limits.depth, 0));
    return most;
  }

  uint64_t solver_nodes() const {
    return solver != nullptr ? solver->total_nodes() - earlier_solver_nodes_
                             : 0;
  }
  uint64_t nodes() const {
    return alpha_beta.nodes() + solver_nodes() + lookahead.nodes();
  }
  uint64_t solver_work() const { return solver_nodes() * kWorkPerSolverNode; }
  uint64_t lookahead_work() const {
    return lookahead.nodes() * kWorkPerLookaheadNode;
  }
  uint64_t work() const {
    return alpha_beta.nodes() + solver_work() + lookahead_work();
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

  // The one line that `solve` asks for goes to the end, whatever that costs. A
  // line that is only shown gets a few nodes, and shares a quarter of what the
  // proofs took with the other lines.
  uint64_t NodesForLine(bool exact) const {
    if (limits.solve && exact && root_.wanted() == 1) return Budget().nodes;
    const uint64_t spent = scheduler_.nodes();
    return spent == 0 ? 0 : kLeastLineNodes + spent / 4 / root_.wanted();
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
      // A line from before the distance was exact need not be best play.
      if (exact) move.pv.resize(1);
      ExtendLine(move, BudgetLeft(state).AtMost(NodesForLine(exact)));
    }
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

  SearchReport Report() {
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
            .distance = root_.distance(),
            .no_mate = NoMate()};
  }

  // Also runs during a turn.
  void Tally(SearchReport& report) const {
    report.nodes = nodes();
    report.elapsed =
        std::chrono::duration_cast<Microseconds>(Clock::now() - start_);
  }

  // In the mover's own moves.
  std::optional<int> MateSought() const {
    if (limits.solve || !limits.mate_plies) return std::nullopt;
    return (std::clamp(*limits.mate_plies, 0, kCellCount) + 1) / 2;
  }
  Scheduler::Aim SolversAim() const {
    if (!limits.solve) return Scheduler::Aim::kPlay;
    return limits.distance ? Scheduler::Aim::kDistance : Scheduler::Aim::kValue;
  }

  RootMoves root_;
  const std::optional<int> mate_ = MateSought();
  Scheduler scheduler_{SolversAim(), mate_.value_or(0)};
  const Clock::time_point start_ = Clock::now();
  const uint64_t earlier_solver_nodes_ =
      solver != nullptr ? solver->total_nodes() : 0;
  // By move: the distance for which the solver has given it a line.
  std::array<Distance, kCellCount> distance_of_line_{};
  std::optional<uint64_t> settled_at_;  // The work done by then.
  bool favourite_refuted_ = false;
  bool stopped_ = false;
  ProgressFeed feed_{on_progress,
                     [this](SearchReport& report) { Tally(report); }};
};

}  // namespace qubic
