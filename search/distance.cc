// The solver's search for distances.
#include "search/distance.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/lines.h"
#include "search/solve/dfpn.h"
#include "search/solver.h"
#include "search/threats/plausible_move.h"

namespace qubic {
namespace {

// Narrow's question about the lower bound gets this many times the other's
// work.
constexpr uint64_t kLowShare = 2;
constexpr uint64_t kFirstNarrowingNodes = 200;
constexpr int kLongestLeap = 10;

}  // namespace

Solution Solver::Measure(const Position& position, const Budget& budget) {
  const Solution solved = Solve(position, budget);
  Solution measured = Narrow(position, solved, budget.Less(solved.nodes));
  measured.nodes += solved.nodes;
  return measured;
}

// One question raises the lower bound a move at a time. Each costs several
// times the one before, so little is lost by not leaping. The other lowers the
// upper bound, in leaps while they are likely to succeed. They take turns.
Solution Solver::Narrow(const Position& position, Solution known,
                        const Budget& budget) {
  known.nodes = 0;
  if (!known.value.decisive()) return known;
  Distance& distance = known.distance;
  distance =
      distance & (position.finished() ? Distance::Exactly(0) : Distance{1});
  const bool winning = known.value.Is(Value::kWin);
  const Player winner = winning ? position.mover() : Opponent(position.mover());
  const int most = std::min((Count(position.empty()) + (winning ? 1 : 0)) / 2,
                            kNoHorizon - 1);
  std::array<uint64_t, kNoHorizon> spent{};
  while (!distance.exact() && !budget.Less(known.nodes).Exhausted()) {
    const int low = distance.at_least;
    const int gap = distance.within.value_or(most + 1) - low;
    const int high = low + std::max(std::min(gap * 2 / 3, kLongestLeap), 0);
    const int horizon =
        spent[low] <= kLowShare * spent[high] + kFirstNarrowingNodes ? low
                                                                     : high;
    Budget turn = budget.Less(known.nodes);
    if (low != high)
      turn.nodes =
          std::min(turn.nodes, kFirstNarrowingNodes + spent[horizon] / 2);
    const Solution answer = DecideWithin(position, winner, horizon, turn);
    known.nodes += answer.nodes;
    spent[horizon] += answer.nodes;
    distance = distance & answer.distance;
    if (answer.move != kNoCell) known.move = answer.move;
  }
  return known;
}

std::vector<Cell> Solver::BestLine(Position position, const Solution& measured,
                                   const Budget& budget) {
  const uint64_t nodes_before = dfpn_->nodes();
  const Player winner = measured.value.Is(Value::kWin)
                            ? position.mover()
                            : Opponent(position.mover());
  std::vector<Cell> line;
  Cell move = measured.move;
  for (Distance left = measured.distance; left.within > 0; move = kNoCell) {
    const bool winning = position.mover() == winner;
    // The loser needs a move that would hold, were the winner a move short.
    const int horizon = winning ? *left.within : left.at_least - 1;
    if (move == kNoCell && horizon > 0) {
      move = DecideWithin(position, winner, horizon,
                          budget.Less(dfpn_->nodes() - nodes_before))
                 .move;
    } else if (move == kNoCell) {
      move = PlausibleMove(position);
    }
    if (move == kNoCell) break;
    line.push_back(move);
    position = position.After(move);
    if (position.finished()) break;
    left = left + (winning ? -1 : 0);
  }
  return line;
}

Solution Solver::DecideWithin(const Position& position, Player winner,
                              int moves, const Budget& budget) {
  const bool attacking = position.mover() == winner;
  const uint64_t nodes_before = dfpn_->nodes();
  moves = std::clamp(moves, 0, kNoHorizon);
  Solution solution;
  std::optional<bool> wins = CompleteLine(position.marks(winner)) != 0;
  if (!position.finished() && moves > 0) {
    const ProofState state = dfpn_->Search(
        {position.own(), position.other(), attacking, moves}, budget);
    wins = state.succeeds();
    if (wins == true)
      solution.move =
          state.move != kNoCell ? state.move : PlausibleMove(position);
    if (wins) wins = *wins == attacking;
    solution.outlook = state.costs();
  }
  const Value value = attacking ? Value::kWin : Value::kLoss;
  if (wins == true) {
    solution.value = {value, value};
    solution.distance.within = moves;
  } else if (wins == false) {
    solution.distance.at_least = moves + 1;
  }
  solution.nodes = dfpn_->nodes() - nodes_before;
  return solution;
}

}  // namespace qubic
