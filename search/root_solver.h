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

  // About the position itself when `move` is kNoCell, or else about that move.
  // Without a goal, it asks for the exact value.
  struct Question {
    Cell move = kNoCell;
    std::optional<Goal> goal;

    int index() const;
  };

  RootSolver(Solver& solver, RootMoves& root, Aim aim)
      : solver_(solver), root_(root), aim_(aim) {}

  // Needs the moves freshly ranked.
  std::optional<Question> NextQuestion() const;
  // How many nodes the question's next turn may take.
  uint64_t TurnNodes(Question question) const;
  // Gives it that turn. Meanwhile another thread may work on the moves.
  Solution Ask(Question question, Budget budget, int threads);
  // Applies the answer to the moves, and ranks them again.
  void Learn(Question question, const Solution& solution);

  uint64_t nodes() const { return nodes_; }

 private:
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
