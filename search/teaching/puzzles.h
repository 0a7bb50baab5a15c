// Exercises in which every move is proven right or wrong, and their file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/solver.h"
#include "search/teaching/themes.h"

namespace qubic {

// A win or a sequence asks for a win within its length, which no move beats.
// A quiet puzzle asks for a win, and a block or a hold for no loss. A fork is a
// sequence of length 2, so kForce is not used.
struct Puzzle {
  Position position;
  Theme theme = Theme::kWin;
  Bitboard answers = 0;      // Every right first move.
  std::vector<Cell> line{};  // One solution, with the replies.
  int difficulty = 1;        // From 1 to 10, by the formula in docs/data.md.
};

// Nothing unless that is proven within the budget. It clears the solver.
std::optional<Puzzle> AsPuzzle(const Position& position, ExerciseKind kind,
                               Solver& solver, const Budget& budget);

inline constexpr const char* kPuzzlesHeading = "# Qubic puzzles, version 1";
// Its line of the file, with no line end.
std::string PuzzleText(const Puzzle& puzzle);

}  // namespace qubic
