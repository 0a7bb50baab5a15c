#include "tools/cli/commands/grade/exam.h"

#include <algorithm>

#include "search/move_solver.h"

namespace qubic::grade {
namespace {

// `qubic positions --plies` can list every position with fewer.
constexpr int kFewestMarks = 7;
constexpr int kMostMarks = 40;
// A position whose value, or then its moves, take more is passed over.
constexpr uint64_t kNodesForValue = 3'000;
constexpr uint64_t kNodesForMoves = 20'000;
// The user's own positions cannot be replaced by easier ones.
constexpr uint64_t kMostNodes = 1'000'000;

Theme ThemeOf(std::optional<Theme> tactic, ValueRange value) {
  return tactic.value_or(value.Is(Value::kWin) ? Theme::kQuiet : Theme::kHold);
}

absl::Status Unfit(const char* why) { return absl::InvalidArgumentError(why); }

absl::StatusOr<Problem> WithMoves(Problem problem, Solver& solver,
                                  const Budget& budget) {
  MoveSolver moves(solver, problem.position);
  moves.Solve(budget);
  if (moves.unsettled() != 0) return Unfit("too hard");
  for (const Cell move : CellsOf(problem.position.empty())) {
    problem.moves[move] = moves.value(move).at_least;
  }
  if (problem.Chance() == 1) return Unfit("without a wrong move");
  return problem;
}

}  // namespace

double Problem::Chance() const {
  double right = 0;
  for (const Cell move : CellsOf(position.empty())) {
    if (moves[move] == value) ++right;
  }
  return right / Count(position.empty());
}

absl::StatusOr<Problem> OwnProblem(const Position& position, Solver& solver,
                                   const std::atomic<bool>& stop) {
  if (position.finished()) return Unfit("finished");
  const Budget budget{.nodes = kMostNodes, .stop = &stop};
  solver.Clear();
  const ValueRange value = solver.Solve(position, budget).value;
  if (!value.settled()) return Unfit("too hard");
  if (value.Is(Value::kLoss)) return Unfit("lost");
  return WithMoves(
      {position, ThemeOf(TacticalTheme(position), value), value.at_least},
      solver, budget);
}

Exam::Exam(int count, uint64_t seed, Solver& solver,
           const std::atomic<bool>& stop)
    : solver_(solver),
      stop_(stop),
      games_(PlausibleGames::HeldOut(seed)),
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
  const Theme theme = ThemeOf(tactic, value);
  if (!Wants(theme)) return std::nullopt;
  const absl::StatusOr<Problem> problem =
      WithMoves({position, theme, value.at_least}, solver_,
                {.nodes = kNodesForMoves, .stop = &stop_});
  return problem.ok() ? std::optional(*problem) : std::nullopt;
}

review::MoveVerdict Judge(const Problem& problem, Cell move, Solver& solver,
                          const std::atomic<bool>& stop) {
  const Value after = problem.moves[move];
  if (after == problem.value) {
    return {problem.position, move, {after, after}, {after, after}};
  }
  Solution before{.value = {problem.value, problem.value}};
  for (const Cell right : CellsOf(problem.position.empty())) {
    if (problem.moves[right] == problem.value) before.move = right;
  }
  solver.Clear();
  review::MoveVerdict verdict = review::JudgeMove(
      solver, problem.position, move, before, {.value = {-after, -after}},
      {.nodes = kMostNodes, .stop = &stop});
  review::ExtendRefutation(solver, verdict,
                           {.nodes = kNodesForValue, .stop = &stop});
  return verdict;
}

}  // namespace qubic::grade
