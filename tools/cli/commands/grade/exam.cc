#include "tools/cli/commands/grade/exam.h"

#include <algorithm>
#include <optional>

#include "search/move_solver.h"

namespace qubic::grade {
namespace {

constexpr int kFewestMarks = 6;
constexpr int kMostMarks = 40;
// A position whose value, or then its moves, take more is passed over.
constexpr uint64_t kNodesForValue = 3'000;
constexpr uint64_t kNodesForMoves = 20'000;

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
      positions_([this] { return games_.Next(kFewestMarks, kMostMarks); },
                 stop) {
  for (int i = 0; i < count; ++i) ++left_[i % left_.size()];
}

std::optional<Problem> Exam::Next() {
  if (std::ranges::max(left_) == 0) return std::nullopt;
  const std::optional<Problem> problem = positions_.Next(
      [this](const Position& position) { return AsProblem(position); });
  if (problem) --left_[static_cast<int>(problem->theme)];
  return problem;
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

review::MoveVerdict Exam::Judge(const Problem& problem, Cell move) {
  const Value after = problem.moves[move];
  if (after == problem.value) {
    return {problem.position, move, {after, after}, {after, after}};
  }
  // The table has these proofs, so they need no limit.
  review::MoveVerdict verdict =
      review::JudgeMove(solver_, problem.position, move,
                        {.value = {problem.value, problem.value}},
                        {.value = {-after, -after}}, {.stop = &stop_});
  review::ExtendRefutation(solver_, verdict,
                           {.nodes = kNodesForValue, .stop = &stop_});
  return verdict;
}

}  // namespace qubic::grade
