#include "search/move_solver.h"

#include <utility>

#include "search/analysis/root_moves.h"
#include "search/analysis/scheduler.h"

namespace qubic {

struct MoveSolver::State {
  Solver& solver;
  Bitboard legal;
  RootMoves root;
  Scheduler scheduler{Scheduler::Aim::kValue};
  bool looked_up = false;

  // False once all is answered.
  bool Step(Scheduler::Aim aim, const Budget& budget, Bitboard wanted) {
    if (!std::exchange(looked_up, true)) Scheduler::LookUp(solver, root);
    scheduler.set_aim(aim);
    return scheduler.Step(solver, root, budget, wanted);
  }

  void Finish(Scheduler::Aim aim, const Budget& budget) {
    const uint64_t before = scheduler.nodes();
    const auto left = [&] { return budget.Less(scheduler.nodes() - before); };
    while (Step(aim, left(), kAllCells) && !left().Exhausted()) {
    }
  }
};

MoveSolver::MoveSolver(Solver& solver, const Position& position) {
  const Bitboard legal = position.legal_moves();
  state_.reset(new State{solver, legal, {position, legal, kCellCount}});
}

MoveSolver::~MoveSolver() = default;

void MoveSolver::Solve(const Budget& budget) {
  state_->Finish(Scheduler::Aim::kValue, budget);
}

void MoveSolver::Step(Bitboard wanted, const Budget& budget) {
  state_->Step(Scheduler::Aim::kValue, budget, wanted);
}

void MoveSolver::Measure(const Budget& budget) {
  state_->Finish(Scheduler::Aim::kDistance, budget);
}

ValueRange MoveSolver::value(Cell move) const {
  if (!Contains(state_->legal, move)) return {};
  return state_->root.Of(move).value;
}

Distance MoveSolver::distance(Cell move) const {
  if (!Contains(state_->legal, move)) return {};
  return state_->root.Of(move).distance();
}

Bitboard MoveSolver::unsettled() const { return state_->root.unsettled(); }

Solution MoveSolver::solution() const {
  // A finished game takes no search.
  if (state_->legal == 0)
    return state_->solver.Measure(state_->root.position());
  Solution whole = state_->root.solution();
  whole.nodes = state_->scheduler.nodes();
  return whole;
}

}  // namespace qubic
