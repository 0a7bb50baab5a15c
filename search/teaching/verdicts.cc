// What follows from the findings of a game's positions, with no solver.
#include <cassert>
#include <vector>

#include "engine/queries.h"
#include "search/analysis/best_line.h"
#include "search/teaching/review.h"

namespace qubic::review {
namespace {

// A position is worth at least as much as the move played in it, so an upper
// bound on either of two successive positions is a lower bound on the other.
// Upper bounds never change, so one pass finds all that follows.
void ShareBounds(const Game& game, std::vector<Finding>& findings) {
  const auto raise = [](Finding& finding, Value floor, Cell move) {
    if (floor <= finding.value.at_least) return;
    finding.value.at_least = floor;
    finding.move = move;
  };
  for (size_t i = 0; i < game.moves().size(); ++i) {
    raise(findings[i], -findings[i + 1].value.at_most, game.moves()[i]);
    raise(findings[i + 1], -findings[i].value.at_most, kNoCell);
  }
}

// The forced sequence, which a person can follow even if another win is faster;
// or else the move that was found.
std::vector<Cell> FirstMoves(const Finding& finding) {
  if (finding.sequence && !finding.sequence->empty()) return *finding.sequence;
  if (finding.move == kNoCell) return {};
  return {finding.move};
}

// Taking a cell of the `allowed` sequence is the defence that is easiest to
// see.
Cell SaferMove(const Position& position, std::vector<Cell> allowed) {
  Bitboard untried = DefendingMoves(position);
  for (const Cell move : CellsOf(untried)) allowed.push_back(move);
  for (const Cell move : allowed) {
    if (Contains(untried, move) && AnySequence(position.After(move)).empty())
      return move;
    untried &= ~Bit(move);
  }
  return kNoCell;
}

MoveVerdict VerdictBetween(const Position& position, Cell move,
                           const Finding& before, const Finding& after) {
  MoveVerdict verdict{position, move, before.value, -after.value};
  const Bitboard wins = WinningCells(position);
  const Bitboard blocks = BlockingCells(position);
  if (!Contains(wins, move)) {
    verdict.missed_wins = wins;
    if (!Contains(blocks, move)) verdict.missed_blocks = blocks;
  }
  // A threat may begin another sequence; a quiet move cannot.
  const Position next = position.After(move);
  if (before.sequence && !next.finished() &&
      (verdict.mistake() || BlockingCells(next) == 0)) {
    verdict.missed_sequence = *before.sequence;
  }
  verdict.allows = after.sequence;
  if (before.value.Is(Value::kLoss) && verdict.allows_sequence())
    verdict.safer = SaferMove(position, FirstMoves(after));
  verdict.distance_before = before.distance;
  if (after.distance != Distance{})
    verdict.distance_after = DistanceOfMove(verdict.after, after.distance);
  if (!verdict.mistake()) return verdict;
  // A move that holds would have to be withdrawn, should another prove to win.
  if (before.value.settled()) verdict.best_line = FirstMoves(before);
  verdict.refutation = FirstMoves(after);
  return verdict;
}

}  // namespace

Review Judge(const Game& game, std::vector<Finding> findings) {
  const size_t length = game.moves().size();
  assert(findings.size() == length + 1);
  ShareBounds(game, findings);
  Review review;
  for (size_t i = 0; i < length; ++i) {
    review.moves.push_back(VerdictBetween(
        game.PositionAfter(i), game.moves()[i], findings[i], findings[i + 1]));
  }
  for (const Finding& finding : findings) {
    if (!finding.value.settled()) ++review.unsettled_positions;
  }

  const auto value_for = [&](Player player, size_t i) {
    return game.PositionAfter(i).mover() == player ? findings[i].value
                                                   : -findings[i].value;
  };
  for (const Player player : {Player::kX, Player::kO}) {
    if (!value_for(player, length).Is(Value::kWin)) continue;
    size_t first = length;
    while (first > 0 && value_for(player, first - 1).Is(Value::kWin)) --first;
    review.winner = player;
    review.won_after = first;
    review.losing_move_known = first > 0 && review.moves[first - 1].mistake();
  }
  return review;
}

void Tally::Add(const MoveVerdict& verdict) {
  ++moves;
  if (!verdict.judged()) {
    ++unjudged;
  } else if (verdict.before.at_least == Value::kWin) {
    ++wins;
    if (verdict.mistake()) ++wins_thrown;
  } else if (verdict.before.at_least == Value::kDraw) {
    ++draws;
    if (verdict.mistake()) ++draws_thrown;
  }
}

}  // namespace qubic::review
