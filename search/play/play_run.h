// Chooses a move to play, with the solver, the lookahead and alpha-beta.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "search/play/search_run.h"

namespace qubic {

class PlayRun : public SearchRun {
 public:
  PlayRun(SearchContext context, RootMoves root,
          const Scheduler& scheduler = Scheduler(Scheduler::Aim::kPlay))
      : SearchRun(std::move(context), std::move(root), scheduler) {}

 protected:
  // The work of the other searches, for each unit of alpha-beta's.
  static constexpr uint64_t kSolverShare = 6;
  static constexpr uint64_t kLookaheadShare = 18;
  // Once the value is proven, choosing among equal moves is worth only so much.
  static constexpr uint64_t kWorkOnceSettled = 100'000;
  // With no other limit, what was not asked for gets this much.
  static constexpr uint64_t kWorkUnasked = 1'000'000;

  virtual bool Settled() const { return root_.value().settled(); }
  virtual bool ChoosingAmongEquals() const {
    return !limits.depth && Settled() &&
           (root_.wanted() == 1 || solver == nullptr ||
            !scheduler_.HasOpenValues(root_));
  }
  // Whether a proof is all that is sought, for which the lookahead is no use.
  virtual bool SeeksProof() const { return root_.value().decisive(); }

  uint64_t work_since_settled() const {
    return settled_at_ ? work() - *settled_at_ : 0;
  }

 private:
  static constexpr uint64_t kLookaheadTurn = 100;     // In its own nodes.
  static constexpr uint64_t kShortSolverTurn = 2000;  // In the solver's nodes.
  // Less is worth no thread.
  static constexpr uint64_t kWorkBeforeSplit = 1000;

  bool Satisfied() const override {
    const auto& moves = root_.moves();
    const bool no_choice =
        moves.size() == 1 ||
        (moves[1].value.Is(Value::kLoss) && !moves[0].value.Is(Value::kLoss));
    if (no_choice && plan && plan->on_clock && root_.wanted() == 1) return true;
    if (!ChoosingAmongEquals()) return false;
    if (SolverHasWork())
      return !plan && !limits.nodes && work_since_settled() >= kWorkUnasked;
    return work_since_settled() >= kWorkOnceSettled ||
           (root_.wanted() == 1 && root_.distance().exact());
  }

  Microseconds TimeAllowed(const TimePlan& times) const override {
    if (!ChoosingAmongEquals())
      return favourite_refuted_ ? times.most : times.usual;
    return SolverHasWork() ? std::max(times.settled, times.usual / 2)
                           : times.settled;
  }

  bool LookaheadHasWork() const {
    return solver != nullptr && !SeeksProof() && !root_.value().settled() &&
           !lookahead.finished();
  }
  // Whether a thread can work on another search during the solver's turns. A
  // node limit cannot be shared that way.
  bool MaySplit() const {
    return threads > 1 && !limits.nodes && work() >= kWorkBeforeSplit;
  }

  Turn NextTurn() const override {
    if (LookaheadHasWork() && !MaySplit() &&
        lookahead_work() * kSolverShare < solver_work() * kLookaheadShare) {
      return Turn::kLookahead;
    }
    const uint64_t share = SeeksProof() ? kShareForProof : kSolverShare;
    return SolverHasWork() && SolverIsDue(share) ? Turn::kSolver
                                                 : AlphaBetasTurn();
  }

  void Take(Turn turn, const Budget& budget) override {
    if (turn == Turn::kLookahead) {
      lookahead.Search(root_, budget.AtMost(kLookaheadTurn));
    } else {
      SearchRun::Take(turn, budget);
    }
    // Proofs change the lookahead's favourite too, so this follows every turn.
    if (lookahead.nodes() != 0) {
      root_.Suggest(lookahead.Favourite(root_));
      root_.Rank();
    }
    if (!settled_at_ && Settled()) settled_at_ = work();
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

  void AskSolver(const Budget& budget) override {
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

  std::optional<uint64_t> settled_at_;  // The work done by then.
  bool favourite_refuted_ = false;
};

}  // namespace qubic
