#include "tools/commands/grade/exam.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/game.h"
#include "engine/queries.h"
#include "search/move_solver.h"
#include "search/sequence.h"

namespace qubic::grade {
namespace {

constexpr int kFewestMarks = 6;
constexpr int kMostMarks = 40;
// A position whose value, or then its moves, take more is passed over.
constexpr uint64_t kNodesForValue = 3'000;
constexpr uint64_t kNodesForMoves = 20'000;

// Nothing where the board alone does not tell.
std::optional<Theme> TacticalTheme(const Position& position) {
  const int length = SequenceLength(ShortestSequence(position));
  if (length == 1) return Theme::kWin;
  if (BlockingCells(position) != 0) return Theme::kBlock;
  if (length == 0) return std::nullopt;
  return length == 2 ? Theme::kForce : Theme::kSequence;
}

}  // namespace

double Problem::Chance() const {
  double right = 0;
  for (const Cell move : CellsOf(position.empty())) {
    if (moves[move] == value) ++right;
  }
  return right / Count(position.empty());
}

Exam::Exam(int count, uint64_t seed, Solver& solver,
           const std::atomic<bool>& stop)
    : solver_(solver),
      stop_(stop),
      games_(seed),
      positions_([this] { return games_.Next(kFewestMarks, kMostMarks); }) {
  for (int i = 0; i < count; ++i) ++left_[i % left_.size()];
}

std::optional<Problem> Exam::Next() {
  while (std::ranges::max(left_) > 0 && !stop_) {
    const std::optional<Position> position = positions_.Next();
    if (!position) break;
    if (std::optional<Problem> problem = AsProblem(*position)) {
      --left_[static_cast<int>(problem->theme)];
      return problem;
    }
  }
  return std::nullopt;
}

std::optional<Problem> Exam::AsProblem(const Position& position) {
  const std::optional<Theme> tactic = TacticalTheme(position);
  if (tactic ? !Wants(*tactic) : !Wants(Theme::kQuiet) && !Wants(Theme::kHold))
    return std::nullopt;
  solver_.Clear();
  const ValueRange value =
      solver_.Solve(position, {.nodes = kNodesForValue, .stop = &stop_}).value;
  if (!value.settled() || value.Is(Value::kLoss)) return std::nullopt;
  Problem problem{
      position,
      tactic.value_or(value.Is(Value::kWin) ? Theme::kQuiet : Theme::kHold),
      value.at_least};
  if (!Wants(problem.theme)) return std::nullopt;
  MoveSolver moves(solver_, position);
  moves.Solve({.nodes = kNodesForMoves, .stop = &stop_});
  if (moves.unsettled() != 0) return std::nullopt;
  for (const Cell move : CellsOf(position.empty())) {
    problem.moves[move] = moves.value(move).at_least;
  }
  if (problem.Chance() == 1) return std::nullopt;
  return problem;
}

review::MoveVerdict Exam::Mark(const Problem& problem, Cell move) {
  const Value after = problem.moves[move];
  if (after == problem.value) {
    return {problem.position, move, {after, after}, {after, after}};
  }
  // The table has these proofs, so they need no limit.
  const Budget budget{.stop = &stop_};
  std::vector<review::Finding> findings = {
      review::Examine(solver_, problem.position, budget),
      review::Examine(solver_, problem.position.After(move), budget)};
  for (size_t i = 0; i < findings.size(); ++i) {
    const Value known = i == 0 ? problem.value : -after;
    if (findings[i].value.at_least != known) findings[i].move = kNoCell;
    findings[i].value = {known, known};
  }
  Game game(problem.position);
  game.Play(move).IgnoreError();
  review::MoveVerdict verdict = review::Judge(game, findings).moves[0];
  review::ExtendRefutation(solver_, verdict,
                           {.nodes = kNodesForValue, .stop = &stop_});
  return verdict;
}

}  // namespace qubic::grade
