#include "search/teaching/puzzles.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/lines.h"
#include "engine/move_text.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "search/sequence.h"
#include "search/teaching/attempts.h"

namespace qubic {
namespace {

constexpr int kHardestPuzzle = 10;

// A quiet move may be as fast as the shortest sequence, or even faster, which
// would spoil the puzzle. Then, or out of budget, there are none.
Bitboard FastestWins(const Position& position, int length, Solver& solver,
                     const Budget& budget) {
  solver.Clear();
  const Solution faster =
      solver.DecideWithin(position, position.mover(), length - 1, budget);
  if (faster.distance.at_least < length) return 0;
  uint64_t spent = faster.nodes;
  Bitboard wins = 0;
  for (const Cell move : CellsOf(position.empty())) {
    const Ruling ruling = RuleOn(position, {Theme::kSequence, length}, move,
                                 solver, budget.Less(spent));
    if (!ruling.right) return 0;
    if (*ruling.right) wins |= Bit(move);
    spent += ruling.next.nodes;
  }
  return wins;
}

// 0 in one layer, 1 straight through the layers, 2 slanting through them.
int Obscurity(Bitboard line) {
  const int step = First(line & (line - 1)) - First(line);
  if ((line >> (First(line) / 16 * 16)) < (Bitboard{1} << 16)) return 0;
  return step == 16 ? 1 : 2;
}

int Difficulty(const Puzzle& puzzle) {
  const Position& position = puzzle.position;
  if (puzzle.theme == Theme::kWin || puzzle.theme == Theme::kBlock) {
    const Bitboard marks =
        puzzle.theme == Theme::kWin ? position.own() : position.other();
    int least = 2;
    for (const Cell cell : CellsOf(puzzle.answers))
      least = std::min(least, Obscurity(CompleteLine(marks | Bit(cell))));
    return 1 + least;
  }
  unsigned decoys = 0;
  for (const Cell move : CellsOf(position.empty() & ~puzzle.answers)) {
    const Position next = position.After(move);
    const bool tempting = puzzle.theme == Theme::kSequence
                              ? BlockingCells(next) != 0
                              : AnySequence(next).empty();
    if (tempting) ++decoys;
  }
  const int difficulty =
      puzzle.theme == Theme::kSequence
          ? SequenceLength(puzzle.line) + static_cast<int>(decoys / 5)
          : 5 + static_cast<int>(std::bit_width(decoys));
  return std::min(difficulty, kHardestPuzzle);
}

}  // namespace

std::optional<Puzzle> AsPuzzle(const Position& position, ExerciseKind kind,
                               Solver& solver, const Budget& budget) {
  std::optional<Exercise> exercise = AsExercise(position, kind, solver, budget);
  if (!exercise || kind.theme == Theme::kForce) return std::nullopt;
  Puzzle puzzle{position, kind.theme, exercise->answers};
  puzzle.line = {First(puzzle.answers)};
  if (kind.theme == Theme::kSequence) {
    puzzle.line = std::move(exercise->sequence);
    puzzle.answers =
        FastestWins(position, SequenceLength(puzzle.line), solver, budget);
    if (puzzle.answers == 0) return std::nullopt;
  } else if (kind.theme == Theme::kBlock) {
    // A block that loses anyway would be no better than any other move.
    if (WinningCells(position) != 0) return std::nullopt;
    solver.Clear();
    if (RuleOn(position, kind, puzzle.line[0], solver, budget).right != true)
      return std::nullopt;
  }
  puzzle.difficulty = Difficulty(puzzle);
  return puzzle;
}

std::string PuzzleText(const Puzzle& puzzle) {
  return absl::StrCat(ToNotation(puzzle.position), " ", ThemeName(puzzle.theme),
                      " ", puzzle.difficulty, " ",
                      absl::StrJoin(CellNames(puzzle.answers), ","), " ",
                      absl::StrJoin(CellNames(puzzle.line), "."));
}

}  // namespace qubic
