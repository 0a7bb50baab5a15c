#include "search/move_solver.h"

#include <optional>
#include <utility>

#include "search/analysis/root_moves.h"
#include "search/analysis/scheduler.h"

namespace qubic {

struct MoveSolver::State {
  Position position;
  std::optional<RootMoves> root{};  // Unless the game is over.
  Scheduler scheduler{Scheduler::Aim::kValue};
  bool looked_up = false;

  // False once all is answered.
  bool Step(Solver& solver, const Budget& budget, Bitboard wanted) {
    if (!root) return false;
    if (!std::exchange(looked_up, true)) Scheduler::LookUp(solver, *root);
    return scheduler.Step(solver, *root, budget, wanted);
  }

  void Finish(Solver& solver, Scheduler::Aim aim, const Budget& budget) {
    scheduler.set_aim(aim);
    const uint64_t before = scheduler.nodes();
    const auto left = [&] { return budget.Less(scheduler.nodes() - before); };
    while (Step(solver, left(), kAllCells) && !left().Exhausted()) {
    }
  }
};

MoveSolver::MoveSolver(Solver& solver, const Position& position)
    : solver_(solver), state_(new State{position}) {
  if (!position.finished())
    state_->root.emplace(position, position.empty(), kCellCount);
}

MoveSolver::~MoveSolver() = default;

void MoveSolver::Solve(const Budget& budget) {
  state_->Finish(solver_, Scheduler::Aim::kValue, budget);
}

void MoveSolver::Step(Bitboard wanted, const Budget& budget) {
  state_->scheduler.set_aim(Scheduler::Aim::kValue);
  state_->Step(solver_, budget, wanted);
}

void MoveSolver::Measure(const Budget& budget) {
  state_->Finish(solver_, Scheduler::Aim::kDistance, budget);
}

ValueRange MoveSolver::value(Cell move) const {
  return IsLegal(move) ? state_->root->Of(move).value : ValueRange{};
}

Distance MoveSolver::distance(Cell move) const {
  return IsLegal(move) ? state_->root->Of(move).distance() : Distance{};
}

Bitboard MoveSolver::unsettled() const {
  return state_->root ? state_->root->unsettled() : 0;
}

Solution MoveSolver::solution() const {
  if (!state_->root) {
    const ValueRange value = FinalValue(state_->position);
    return {.value = value,
            .distance = value.decisive() ? Distance::Exactly(0) : Distance{}};
  }
  Solution whole = state_->root->solution();
  whole.nodes = state_->scheduler.nodes();
  return whole;
}

bool MoveSolver::IsLegal(Cell move) const {
  return state_->root && Contains(state_->position.empty(), move);
}

}  // namespace qubic
