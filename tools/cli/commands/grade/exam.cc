#include "tools/cli/commands/grade/exam.h"

#include <optional>

#include "search/move_solver.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/plausible_games.h"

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

absl::Status Unfit(const char* why) { return absl::InvalidArgumentError(why); }

absl::StatusOr<Problem> ToProblem(const Position& position, Solver& solver,
                                  const Budget& for_value,
                                  const Budget& for_moves,
                                  const std::function<bool(Theme)>& wants) {
  const std::optional<Theme> tactic = TacticalTheme(position);
  if (tactic ? !wants(*tactic) : !wants(Theme::kQuiet) && !wants(Theme::kHold))
    return Unfit("not wanted");
  solver.Clear();
  const ValueRange value = solver.Solve(position, for_value).value;
  if (!value.settled()) return Unfit("too hard");
  if (value.Is(Value::kLoss)) return Unfit("lost");
  const Theme other = value.Is(Value::kWin) ? Theme::kQuiet : Theme::kHold;
  Problem problem{position, tactic.value_or(other), value.at_least};
  if (!wants(problem.theme)) return Unfit("not wanted");
  MoveSolver moves(solver, position);
  moves.Solve(for_moves);
  if (moves.unsettled() != 0) return Unfit("too hard");
  for (const Cell move : CellsOf(position.empty())) {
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
  return ToProblem(position, solver, budget, budget,
                   [](Theme) { return true; });
}

void DrawExam(int count, uint64_t seed, Solver& solver,
              const std::atomic<bool>& stop,
              const std::function<void(const Problem&)>& take) {
  std::array<int, kExerciseThemeNames.size()> left{};
  for (int i = 0; i < count; ++i) ++left[i % left.size()];
  const auto as_problem = [&](const Position& position) {
    const absl::StatusOr<Problem> problem = ToProblem(
        position, solver, {.nodes = kNodesForValue, .stop = &stop},
        {.nodes = kNodesForMoves, .stop = &stop},
        [&](Theme theme) { return left[static_cast<int>(theme)] > 0; });
    return problem.ok() ? std::optional(*problem) : std::nullopt;
  };
  PlausibleGames games = PlausibleGames::HeldOut(seed);
  DistinctPositions positions(
      [&] { return games.Next(kFewestMarks, kMostMarks); }, stop);
  for (int i = 0; i < count; ++i) {
    const std::optional<Problem> problem = positions.Next(as_problem);
    if (!problem) return;
    --left[static_cast<int>(problem->theme)];
    take(*problem);
  }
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
