// The searches behind a review.
#include <atomic>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "engine/queries.h"
#include "search/analysis/best_line.h"
#include "search/teaching/review.h"

namespace qubic::review {
namespace {

// Which of several good moves a search finds depends on its table and threads.
// So the moves that reasons name come from a new solver, always of this kind.
constexpr SolverOptions kNamingSolver{.hash_bytes = size_t{8} << 20};
// It names the fastest win that it finds in so many nodes, whatever the budget.
constexpr uint64_t kNodesToChooseAWin = 20'000;

bool EndsTheGame(Position position, const std::vector<Cell>& line) {
  for (const Cell move : line) position = position.After(move);
  return position.finished();
}

// A move that keeps the `value`, a win or a draw; or none, if the budget does
// not allow the whole of the search that every other budget makes.
std::vector<Cell> NamedMove(Solver& solver, const Position& position,
                            Value value, const Budget& budget) {
  if (!AnySequence(position).empty()) return {};  // Its shortest is not known.
  if (const Bitboard blocks = BlockingCells(position)) return {First(blocks)};
  const bool wins = value == Value::kWin;
  Solution found =
      solver.Decide(position, wins ? Goal::kWin : Goal::kAvoidLoss, budget);
  if (found.value.at_least < value) return {};
  if (!wins) return {found.move};
  found = solver.Narrow(position, found, budget.AtMost(kNodesToChooseAWin));
  if (!found.distance.exact() && found.nodes < kNodesToChooseAWin) return {};
  return {found.move};
}

// Replaces a mistake's `line` by one that every review gives, unless it is a
// forced sequence. Returns whether it is played out against the longest
// defence.
bool NameLine(const Position& position, ValueRange value,
              const std::function<Budget()>& next_budget,
              std::vector<Cell>& line, Distance& distance) {
  if (!value.settled()) return false;
  if (EndsTheGame(position, line)) return true;
  line.clear();
  const auto solver = Solver::Create(kNamingSolver);
  if (!solver.ok()) return false;
  const Budget budget = next_budget();
  line = NamedMove(**solver, position, value.at_least, budget);
  distance = PlayOut(**solver, position, value.at_least, budget, line);
  return EndsTheGame(position, line) && (!value.decisive() || distance.exact());
}

// The fastest win or the longest defence, in place of a move that lost time. It
// begins with a move that another reason names, if that is as good as any.
std::vector<Cell> LineOnTime(const MoveVerdict& verdict, const Budget& budget) {
  const Position& position = verdict.position;
  const std::optional<int> moves = verdict.distance_before.exact();
  const auto sequence = ShortestSequence(position, budget);
  const auto solver = Solver::Create(kNamingSolver);
  if (!moves || !sequence || !solver.ok()) return {};
  if (SequenceLength(*sequence) == moves) return *sequence;
  Solution known{.value = verdict.before, .distance = verdict.distance_before};
  if (verdict.safer != kNoCell) {
    const Position next = position.After(verdict.safer);
    const Distance sooner =
        (*solver)
            ->DecideWithin(next, next.mover(), *moves - 1, budget)
            .distance;
    if (sooner == Distance{}) return {};
    if (!sooner.within) known.move = verdict.safer;
  }
  return (*solver)->BestLine(position, known, budget);
}

void NameLines(MoveVerdict& verdict,
               const std::function<Budget()>& next_budget) {
  if (verdict.lost_time()) {
    verdict.best_line = LineOnTime(verdict, next_budget());
    verdict.played_out = EndsTheGame(verdict.position, verdict.best_line);
  } else if (verdict.mistake()) {
    const bool better = NameLine(verdict.position, verdict.before, next_budget,
                                 verdict.best_line, verdict.better_distance);
    const bool refuted =
        NameLine(verdict.position.After(verdict.move), -verdict.after,
                 next_budget, verdict.refutation, verdict.reply_distance);
    verdict.played_out = better && refuted;
  }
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

Budget PartOf(Budget whole, int share) {
  if (whole.deadline == Clock::time_point::max()) return whole;
  const Clock::time_point now = Clock::now();
  whole.deadline = now + (whole.deadline - now) / share;
  return whole;
}

Finding Examine(Solver& solver, const Position& position, const Budget& budget,
                bool measure) {
  const std::optional<ForcedSequence> sequence =
      ShortestSequence(position, budget);
  Solution known;
  if (sequence && !sequence->empty()) {
    known = {{Value::kWin, Value::kWin}, sequence->front()};
    known.distance.within = SequenceLength(*sequence);
  } else {
    known = solver.Solve(position, budget);
  }
  Finding finding{known.value, known.move, sequence};
  if (measure) {
    finding.distance =
        solver.Narrow(position, known, budget.Less(known.nodes)).distance;
  }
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

Distance PlayOut(Solver& solver, const Position& position, Value value,
                 const Budget& budget, std::vector<Cell>& line) {
  if (line.empty() || EndsTheGame(position, line)) return {};
  const Position next = position.After(line[0]);
  const Solution rest =
      solver.Narrow(next, {.value = {-value, -value}}, PartOf(budget, 2));
  const Distance distance = DistanceOfMove({value, value}, rest.distance);
  ExtendBestLine(&solver, position, value, distance, budget, line);
  return distance;
}

void ExtendRefutation(Solver& solver, MoveVerdict& verdict,
                      const Budget& budget) {
  if (verdict.after.settled()) {
    verdict.reply_distance =
        PlayOut(solver, verdict.position.After(verdict.move),
                -verdict.after.at_least, PartOf(budget, 2), verdict.refutation);
  }
  verdict.better_distance =
      PlayOut(solver, verdict.position, verdict.before.at_least, budget,
              verdict.best_line);
}

Review ReviewGame(Solver& solver, const Game& game,
                  const std::function<Budget()>& next_budget, bool measure) {
  // Last position first, so that each search finds the later ones in its table.
  std::vector<Finding> findings(game.moves().size() + 1);
  ShareOutFromLast(solver, findings.size(), [&](Solver& own, size_t i) {
    findings[i] = Examine(own, game.PositionAfter(i), next_budget(), measure);
  });
  Review review = Judge(game, std::move(findings));
  ShareOutFromLast(solver, review.moves.size(), [&](Solver&, size_t i) {
    NameLines(review.moves.rbegin()[i], next_budget);
  });
  return review;
}

}  // namespace qubic::review
