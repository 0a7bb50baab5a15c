#include "search/analysis/best_line.h"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/queries.h"
#include "search/sequence.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {
namespace {

// The mover's move that bears out `distance`, or kNoCell if none is found.
Cell MoveOnTime(Solver* solver, const Position& position, Value value,
                const Distance& distance, const Budget& budget) {
  if (solver == nullptr) return kNoCell;
  if (budget.nodes == 0) {
    const Solution stored = solver->LookUp(position);
    return stored.distance.exact() ? stored.move : kNoCell;
  }
  // The loser needs a move that would hold, were the winner a move short.
  const bool winning = value == Value::kWin;
  const int horizon =
      winning ? distance.within.value_or(0) : distance.at_least - 1;
  const Player winner = winning ? position.mover() : Opponent(position.mover());
  return solver->DecideWithin(position, winner, horizon, budget).move;
}

// For a lost position: a defending move that is safe, `favourite` if it can be;
// or else the one that allows the longest sequence.
Cell StubbornDefence(const Position& position, Cell favourite,
                     const Budget& budget) {
  Cell best = favourite;
  int longest = 0;
  for (Bitboard moves = DefendingMoves(position); moves != 0;) {
    const Cell move = Contains(moves, favourite) ? favourite : First(moves);
    moves &= ~Bit(move);
    const auto allowed = ShortestSequence(position.After(move), budget);
    if (!allowed) break;
    if (allowed->empty()) return move;
    if (SequenceLength(*allowed) > longest) {
      longest = SequenceLength(*allowed);
      best = move;
    }
  }
  return best;
}

// A forced sequence, one move, or none if the budget runs out.
std::vector<Cell> NextMoves(Solver* solver, const Position& position,
                            Value value, const Distance& distance,
                            const Budget& budget) {
  if (const Bitboard wins = WinningCells(position)) return {First(wins)};
  if (const Bitboard blocks = BlockingCells(position)) return {First(blocks)};
  if (distance.within) {
    const Cell move = MoveOnTime(solver, position, value, distance, budget);
    if (move != kNoCell) return {move};
  }
  const bool may_search = solver != nullptr && budget.nodes != 0;
  if (value == Value::kLoss) {
    if (distance.at_least > 1) return {};
    // Any move keeps a loss, so the solver only suggests one.
    const Cell favourite = may_search
                               ? solver->Solve(position, {.nodes = 1}).move
                               : PlausibleMove(position);
    return {StubbornDefence(position, favourite, budget)};
  }
  const std::optional<ForcedSequence> sequence =
      ShortestSequence(position, budget);
  if (sequence && !sequence->empty() &&
      !distance.Below({SequenceLength(*sequence)})) {
    return *sequence;
  }
  if (!may_search || distance.within) return {};
  const Solution solution = solver->Decide(
      position, value == Value::kWin ? Goal::kWin : Goal::kAvoidLoss, budget);
  if (solution.value.at_least < value) return {};
  return {solution.move};
}

}  // namespace

void ExtendBestLine(Solver* solver, Position position, Value value,
                    Distance distance, const Budget& budget,
                    std::vector<Cell>& line) {
  const auto nodes = [&] {
    return solver != nullptr ? solver->total_nodes() : 0;
  };
  const uint64_t nodes_before = nodes();
  if (!distance.within) distance = {};
  for (size_t played = 0; !position.finished(); ++played) {
    if (played == line.size()) {
      const std::vector<Cell> next =
          budget.Interrupted() ? std::vector<Cell>()
                               : NextMoves(solver, position, value, distance,
                                           budget.Less(nodes() - nodes_before));
      if (next.empty()) return;
      line.insert(line.end(), next.begin(), next.end());
    }
    position = position.After(line[played]);
    distance = DistanceAfterMove({value, value}, distance);
    value = -value;
  }
}

Bitboard DefendingMoves(const Position& position) {
  if (const Bitboard blocks = BlockingCells(position)) return blocks;
  Bitboard moves = 0;
  for (const Cell move : CellsOf(position.legal_moves())) {
    if (BlockingCells(position.After(move)) == 0) moves |= Bit(move);
  }
  return moves;
}

Cell PlausibleMove(const Position& position) {
  if (const Bitboard wins = WinningCells(position)) return First(wins);
  if (const Bitboard blocks = BlockingCells(position)) return First(blocks);
  const Bitboard safe =
      QUBIC_HOT(FilterMoves)({position.own(), position.other()}).safe;
  return First(safe != 0 ? safe : position.empty());
}

}  // namespace qubic
