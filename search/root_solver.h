// Decides which questions about the root moves to put to the exact solver.
#ifndef QUBIC_SEARCH_ROOT_SOLVER_H_
#define QUBIC_SEARCH_ROOT_SOLVER_H_

#include <array>
#include <cstdint>
#include <optional>

#include "engine/cell.h"
#include "search/budget.h"
#include "search/root_moves.h"
#include "search/solver.h"

namespace qubic {

// No one knows beforehand which question is cheap. So the open ones take turns,
// each with a budget that grows with what it has had.
class RootSolver {
 public:
  enum class Aim : uint8_t {
    kPlay,   // A win if there is one, or else that the favourite is safe.
    kValue,  // The exact values of the wanted moves.
  };

  RootSolver(Solver& solver, RootMoves& root, Aim aim)
      : solver_(solver), root_(root), aim_(aim) {}

  // Both need the moves freshly ranked.
  bool HasWork() const { return NextQuestion().has_value(); }
  // Gives one question a turn, and ranks the moves again.
  void Step(const Budget& budget);

  uint64_t nodes() const { return nodes_; }

 private:
  // About the position itself when `move` is kNoCell, or else about that move.
  // Without a goal, it asks for the exact value.
  struct Question {
    Cell move = kNoCell;
    std::optional<Goal> goal;

    int index() const;
  };

  std::optional<Question> NextQuestion() const;
  template <typename Visitor>
  void ForEachOpenQuestion(Visitor visit) const;

  Solver& solver_;
  RootMoves& root_;
  Aim aim_;
  std::array<uint64_t, kCellCount + 2> spent_{};  // By Question::index.
  uint64_t nodes_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_ROOT_SOLVER_H_
