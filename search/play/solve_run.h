// The searches that answer a question: `go solve` and `go mate`.
#pragma once

#include <algorithm>
#include <utility>

#include "search/play/play_run.h"

namespace qubic {

// The exact values of the wanted moves, and their distances if asked. All
// threads go to the solver; alpha-beta only supplies estimates meanwhile.
class SolveRun final : public SearchRun {
 public:
  SolveRun(const SearchContext& context, RootMoves root)
      : SearchRun(context, std::move(root),
                  Scheduler(context.limits.distance ? Scheduler::Aim::kDistance
                                                    : Scheduler::Aim::kValue)) {
  }

 private:
  Turn NextTurn() const override {
    if (!SolverHasWork()) return Turn::kNone;
    // The other threads wait for alpha-beta, so the more of them there are, the
    // less time it gets.
    const uint64_t held = limits.depth ? 1 : solver->threads();
    return SolverIsDue(kShareForProof * held * held) ? Turn::kSolver
                                                     : AlphaBetasTurn();
  }
  void AskSolver(const Budget& budget) override {
    solver->set_threads(threads);
    scheduler_.Step(*solver, root_, budget);
  }
  uint64_t ExpectedNodes() const override {
    return std::min<uint64_t>(SearchRun::ExpectedNodes(), 100'000);
  }
  // The one line that is asked for goes to the end, whatever that costs.
  uint64_t NodesForLine(const RootMove& move) const override {
    return move.distance().exact() && root_.wanted() == 1
               ? Budget().nodes
               : SearchRun::NodesForLine(move);
  }
};

// Whether the mover wins within so many moves. If he does not, a move must
// still be chosen, so the search goes on for a while as in play.
class MateRun final : public PlayRun {
 public:
  MateRun(const SearchContext& context, RootMoves root, int moves)
      : PlayRun(context, std::move(root),
                Scheduler(Scheduler::Aim::kPlay, moves)),
        moves_(moves) {}

 private:
  bool NoMate() const { return root_.LeastToWin() > moves_; }

  bool Settled() const override { return root_.SettlesWinWithin(moves_); }
  bool ChoosingAmongEquals() const override { return false; }
  bool SeeksProof() const override {
    return !NoMate() || PlayRun::SeeksProof();
  }
  bool Satisfied() const override {
    if (NoMate())
      return root_.value().settled() || work_since_settled() >= kWorkUnasked;
    return Settled() &&
           (!SolverHasWork() || work_since_settled() >= kWorkOnceSettled);
  }
  SearchReport Report() override {
    SearchReport report = PlayRun::Report();
    report.no_mate = NoMate();
    return report;
  }

  int moves_;
};

}  // namespace qubic
