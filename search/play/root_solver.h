// Decides which questions about the root moves to put to the exact solver.
#ifndef QUBIC_SEARCH_PLAY_ROOT_SOLVER_H_
#define QUBIC_SEARCH_PLAY_ROOT_SOLVER_H_

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/cell.h"
#include "search/alpha_beta/root_moves.h"
#include "search/budget.h"
#include "search/move_solver.h"
#include "search/solver.h"

namespace qubic {

// No one knows beforehand which question is cheap. So the open ones take turns,
// each with a budget that grows with what it has had.
class RootSolver {
 public:
  enum class Aim : uint8_t {
    kPlay,      // A win if there is one, or else that the favourite is safe.
    kValue,     // The exact values of the wanted moves.
    kDistance,  // And their distances.
  };

  // About the position itself when `move` is kNoCell, or else about that move.
  // Without a goal, it asks for the exact value.
  struct Target {
    Cell move = kNoCell;
    std::optional<Goal> goal;
    // If not 0, it asks instead for the values of these moves, as one job.
    Bitboard moves = 0;
    // It asks instead for the distance of a win or a loss.
    bool distance = false;
    // If not 0, it asks instead for a win within so many of the mover's moves.
    int mate = 0;

    int index() const;
  };
  using Question = Target;  // Its name in release 1.0.

  // With `mate`, it also looks for a win within so many moves.
  RootSolver(Solver& solver, RootMoves& root, Aim aim, int mate = 0)
      : solver_(solver),
        root_(root),
        aim_(aim),
        mate_(mate),
        move_solver_(solver, root.position()) {}

  // Needs the moves freshly ranked.
  std::optional<Target> NextQuestion() const;
  bool HasValueQuestion() const;
  // How many nodes the question's next turn may take.
  uint64_t TurnNodes(Target question) const;
  // Gives it that turn. Meanwhile another thread may work on the moves.
  Solution Ask(Target question, Budget budget, int threads);
  // Applies the answer to the moves, and ranks them again.
  void Learn(Target question, const Solution& solution);

  uint64_t nodes() const { return nodes_; }

 private:
  using Visitor = std::function<void(Target)>;

  void ForEachValueQuestion(const Visitor& visit) const;
  Solution AskMoves(Bitboard moves, const Budget& budget);
  Solution AskOne(Target question, Budget budget);
  // In root_lengths.cc.
  void ForEachLengthQuestion(const Visitor& visit) const;
  Solution AskLength(Target question, const Budget& budget);
  void LearnLength(Target question, const Solution& solution);

  Solver& solver_;
  RootMoves& root_;
  Aim aim_;
  int mate_;
  MoveSolver move_solver_;
  // By Target::index.
  std::array<uint64_t, 3 * (kCellCount + 3)> spent_{};
  std::vector<Cell> line_;  // Of the last answer, if that has a new length.
  uint64_t nodes_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_PLAY_ROOT_SOLVER_H_
