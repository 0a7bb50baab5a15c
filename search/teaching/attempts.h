// A move in a puzzle or a lesson: whether it is right, and why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/solver.h"
#include "search/teaching/review.h"
#include "search/teaching/themes.h"

namespace qubic {

struct Ruling {
  std::optional<bool> right;  // Nothing if the budget ran out.
  Solution next{};            // Of the position after the move.
};

// Judges a legal move at any step of a puzzle, where kind.length is what is
// left of it.
Ruling RuleOn(const Position& position, ExerciseKind kind, Cell move,
              Solver& solver, const Budget& budget);

struct Attempt {
  std::optional<bool> right;
  // From the move on: the rest of a solution, or else the refutation.
  std::vector<Cell> line{};
  // Why it is right or wrong, in sentences that name no better move.
  std::string text{};
  // Of a solved quiet win or hold: how it goes on, from the move on; and
  // whether that is proven to be best play.
  std::vector<Cell> continuation{};
  bool best_play = false;
};

// The ruling with its reasons, which get only a small part of the budget.
Attempt TryMove(const Position& position, ExerciseKind kind, Cell move,
                Solver& solver, const Budget& budget);

// The position before a bad move, as a puzzle.
struct Retry {
  Theme theme = Theme::kWin;
  std::vector<Cell> line;  // One solution, with the replies.
  std::string task;        // A sentence.
};

// Nothing unless a move is known that avoids the mistake, or the forced
// sequence that was allowed.
std::optional<Retry> RetryOf(const review::MoveVerdict& verdict);

}  // namespace qubic
