// The searches behind a review.
#include <atomic>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "search/analysis/best_line.h"
#include "search/teaching/review.h"

namespace qubic::review {
namespace {

Budget HalfTheTime(Budget budget) {
  if (budget.deadline != Clock::time_point::max()) {
    budget.deadline -= (budget.deadline - Clock::now()) / 2;
  }
  return budget;
}

Finding ExamineValue(Solver& solver, const Position& position,
                     const Budget& budget) {
  Finding finding{.value = {}, .sequence = ShortestSequence(position, budget)};
  if (finding.sequence && !finding.sequence->empty()) {
    finding.value = {Value::kWin, Value::kWin};
    finding.move = finding.sequence->front();
    return finding;
  }
  const Solution solution = solver.Solve(position, budget);
  finding.value = solution.value;
  finding.move = solution.move;
  if (solution.value.Is(Value::kLoss) && !position.finished()) {
    const Defence defence = StubbornDefence(position, solution.move, budget);
    if (defence.safe) finding.safe_move = defence.move;
  }
  return finding;
}

// Runs `task` for each index below `count`, the last first. Once the work has
// proved hard enough for threads, each of them takes an index of its own.
void ShareOutFromLast(Solver& solver, size_t count,
                      const std::function<void(Solver&, size_t)>& task) {
  while (count > 0 && (count == 1 || solver.threads() == 1))
    task(solver, --count);
  if (count == 0) return;
  std::atomic<size_t> begun = 0;
  solver.Split([&](Solver& lane) {
    for (size_t i = ++begun; i <= count; i = ++begun) task(lane, count - i);
  });
}

}  // namespace

Finding Examine(Solver& solver, const Position& position, const Budget& budget,
                bool measure) {
  const uint64_t nodes_before = solver.total_nodes();
  Finding finding = ExamineValue(solver, position, budget);
  if (!measure) return finding;
  Solution known{finding.value, finding.move};
  const int length = finding.sequence ? SequenceLength(*finding.sequence) : 0;
  if (length > 0) known.distance.within = length;
  known = solver.Narrow(position, known,
                        budget.Less(solver.total_nodes() - nodes_before));
  // Among equals, the forced sequence is the win that a person can follow.
  if (known.distance.within != length) finding.move = known.move;
  finding.distance = known.distance;
  return finding;
}

MoveVerdict JudgeMove(Solver& solver, const Position& position, Cell move,
                      const Solution& before, const Solution& after,
                      const Budget& budget) {
  const auto examine = [&](const Position& examined, const Solution& known) {
    Finding found = Examine(solver, examined, budget);
    if (known.value.at_least > found.value.at_least) found.move = known.move;
    found.value = found.value & known.value;
    return found;
  };
  Game game(position);
  game.Play(move).IgnoreError();
  return Judge(game,
               {examine(position, before), examine(game.position(), after)})
      .moves[0];
}

void ExtendRefutation(Solver& solver, MoveVerdict& verdict,
                      const Budget& budget) {
  if (verdict.mistake() && verdict.after.settled()) {
    ExtendBestLine(&solver, verdict.position.After(verdict.move),
                   -verdict.after.at_least, verdict.distance_after,
                   HalfTheTime(budget), verdict.refutation);
  }
  // A line that is to be the fastest or the longest needs a bound to keep to.
  if (!verdict.best_line.empty() && verdict.before.settled() &&
      (verdict.mistake() || verdict.distance_before.within)) {
    ExtendBestLine(&solver, verdict.position, verdict.before.at_least,
                   verdict.distance_before, budget, verdict.best_line);
  }
}

Review ReviewGame(Solver& solver, const Game& game,
                  const std::function<Budget()>& next_budget, bool measure) {
  // Last position first, so that each search finds the later ones in its table.
  std::vector<Finding> findings(game.moves().size() + 1);
  ShareOutFromLast(solver, findings.size(), [&](Solver& own, size_t i) {
    findings[i] = Examine(own, game.PositionAfter(i), next_budget(), measure);
  });
  Review review = Judge(game, std::move(findings));
  ShareOutFromLast(solver, review.moves.size(), [&](Solver& own, size_t i) {
    MoveVerdict& verdict = review.moves.rbegin()[i];
    if (verdict.mistake() || verdict.lost_time())
      ExtendRefutation(own, verdict, next_budget());
  });
  return review;
}

}  // namespace qubic::review
