#include "search/teaching/themes.h"

#include <algorithm>
#include <utility>

#include "engine/lines.h"
#include "engine/queries.h"
#include "search/move_solver.h"

namespace qubic {
namespace {

// The moves after which the mover has a threat that he did not have before.
Bitboard ThreateningMoves(const Position& position) {
  Bitboard moves = 0;
  for (const Cell move : CellsOf(position.legal_moves())) {
    if ((BlockingCells(position.After(move)) & ~WinningCells(position)) != 0)
      moves |= Bit(move);
  }
  return moves;
}

bool BeginsSequence(const Position& position, Cell move, int length) {
  const Position next = position.After(move);
  const Bitboard threats = BlockingCells(next);
  if (threats == 0 || WinningCells(next) != 0) return false;
  return SequenceLength(ShortestSequence(next.After(First(threats)))) ==
         length - 1;
}

std::optional<Exercise> AsSequenceExercise(const Position& position,
                                           std::optional<int> wanted) {
  ForcedSequence sequence = ShortestSequence(position);
  const int length = SequenceLength(sequence);
  if (length == 0 || length != wanted.value_or(length)) return std::nullopt;
  Bitboard answers = WinningCells(position);
  for (const Cell move : CellsOf(length > 1 ? position.empty() : 0)) {
    if (BeginsSequence(position, move, length)) answers |= Bit(move);
  }
  return Exercise{position, answers, std::move(sequence)};
}

// The one move that secures `value`, if that is the position's; otherwise 0.
Bitboard OnlyMoveThatKeeps(const Position& position, Value value,
                           Solver& solver, const Budget& budget) {
  if (!HasSeveral(position.legal_moves()) || TacticalTheme(position)) return 0;
  solver.Clear();
  MoveSolver moves(solver, position);
  while (true) {
    Bitboard keep = 0;
    Bitboard open = 0;
    for (const Cell move : CellsOf(position.empty())) {
      const ValueRange known = moves.value(move);
      if (known.at_least > value) return 0;
      if (known.at_least == value) keep |= Bit(move);
      if (known.at_most >= value && !known.settled()) open |= Bit(move);
    }
    if (HasSeveral(keep)) return 0;
    if (open == 0) return keep;
    const Budget left = budget.Less(moves.solution().nodes);
    if (left.Exhausted()) return 0;
    moves.Step(open, left);
  }
}

}  // namespace

std::optional<Theme> ThemeNamed(std::string_view name) {
  const auto found = std::find(kThemeNames.begin(), kThemeNames.end(), name);
  if (found == kThemeNames.end()) return std::nullopt;
  return static_cast<Theme>(found - kThemeNames.begin());
}

std::optional<Bitboard> BoardAnswers(const Position& position, Theme theme) {
  if (theme == Theme::kWin) return WinningCells(position);
  if (theme == Theme::kBlock) return BlockingCells(position);
  if (theme == Theme::kForce) return ForcingCells(position);
  if (theme == Theme::kThreat) return ThreateningMoves(position);
  if (theme == Theme::kStrong) return position.legal_moves() & kStrongCells;
  return std::nullopt;
}

std::optional<Theme> TacticalTheme(const Position& position) {
  for (const Theme theme : {Theme::kWin, Theme::kBlock, Theme::kForce}) {
    if (BoardAnswers(position, theme) != Bitboard{0}) return theme;
  }
  if (AnySequence(position).empty()) return std::nullopt;
  return Theme::kSequence;
}

bool IsPure(const Position& position, std::optional<Theme> theme) {
  return (theme == Theme::kWin || WinningCells(position) == 0) &&
         (theme == Theme::kBlock || BlockingCells(position) == 0);
}

std::optional<Exercise> AsExercise(const Position& position, ExerciseKind kind,
                                   Solver& solver, const Budget& budget) {
  if (kind.theme == Theme::kSequence)
    return AsSequenceExercise(position, kind.length);
  const Value value = kind.theme == Theme::kQuiet ? Value::kWin : Value::kDraw;
  const Bitboard answers =
      kind.theme == Theme::kQuiet || kind.theme == Theme::kHold
          ? OnlyMoveThatKeeps(position, value, solver, budget)
          : BoardAnswers(position, kind.theme).value_or(0);
  if (answers == 0) return std::nullopt;
  return Exercise{position, answers};
}

}  // namespace qubic
