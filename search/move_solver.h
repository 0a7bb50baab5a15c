// The exact value of every move of a position, as one job.
#pragma once

#include <memory>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/solver.h"
#include "search/value.h"

namespace qubic {

// The moves share one table, and what is proven about the position bounds them
// all. The playing search schedules its questions in the same way.
class MoveSolver {
 public:
  // `position` must not have a line for both sides.
  MoveSolver(Solver& solver, const Position& position);
  ~MoveSolver();

  // Works until every move is settled, or the budget runs out.
  void Solve(const Budget& budget = {});
  // A short stretch of that, for only the `wanted` moves.
  void Step(Bitboard wanted, const Budget& budget);

  // As Solve, and until the distances of all wins and losses are exact.
  void Measure(const Budget& budget = {});

  // Of a legal move, for the player who makes it.
  ValueRange value(Cell move) const;
  // After Measure, of a move that wins or loses. It counts that move.
  Distance distance(Cell move) const;
  Bitboard unsettled() const;
  // Of the position, with all the nodes spent.
  Solution solution() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace qubic
