// The exact value of every move of a position, as one job.
#ifndef QUBIC_SEARCH_MOVE_SOLVER_H_
#define QUBIC_SEARCH_MOVE_SOLVER_H_

#include <array>
#include <cstdint>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "engine/symmetry.h"
#include "search/budget.h"
#include "search/solver.h"
#include "search/value.h"

namespace qubic {

// The moves share one table, and none is better than the position. Nobody knows
// beforehand which proofs are cheap, so the open questions take turns, each
// with a budget that grows with what it has had.
class MoveSolver {
 public:
  // `position` must not have a line for both sides.
  MoveSolver(Solver& solver, const Position& position);

  // Works until every move is settled, or the budget runs out.
  void Solve(const Budget& budget = {});
  // A short stretch of that, for only the `wanted` moves.
  void Step(Bitboard wanted, const Budget& budget);

  // As Solve, and until the distances of all wins and losses are exact.
  void Measure(const Budget& budget = {});

  // Of a legal move, for the player who makes it.
  ValueRange value(Cell move) const { return moves_[move].value; }
  // After Measure, of a move that wins or loses. It counts that move.
  Distance distance(Cell move) const;
  // The best reply to a move that loses, or kNoCell if none was looked for.
  Cell reply(Cell move) const { return moves_[move].reply; }
  Bitboard unsettled() const;
  // Of the position, with all the nodes spent.
  Solution solution() const;

 private:
  struct Move {
    ValueRange value;
    Cell reply = kNoCell;
    Distance distance{};
  };
  // A subject is a move's cell, or this.
  static constexpr int kPosition = kCellCount;
  static constexpr int kNoSubject = -1;

  int NextSubject(Bitboard open) const;
  Solution Ask(int subject, const Budget& budget);
  void Learn(int subject, const Solution& solution);
  void Record(Cell move, ValueRange value, Cell reply = kNoCell);

  int NextToMeasure() const;
  void MeasureTurn(int subject, Budget budget);

  Solver& solver_;
  Position position_;
  std::vector<Symmetry> symmetries_;
  std::array<Move, kCellCount> moves_{};
  std::array<uint64_t, kCellCount + 1> spent_{};
  std::array<uint64_t, kCellCount + 1> spent_measuring_{};
  Solution own_;  // What the solver said of the position itself.
  uint64_t nodes_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_MOVE_SOLVER_H_
