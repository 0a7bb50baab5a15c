#include "tools/review_command/verdicts.h"

#include <algorithm>
#include <cassert>
#include <vector>

#include "engine/queries.h"

namespace qubic::review {
namespace {

// A position is worth at least as much as the move played in it. Read one way
// that raises the position's lower bound; read the other, it caps the move. The
// first changes only lower bounds from upper ones, and so does the second, so
// one pass finds all that follows.
void ShareBounds(const Game& game, std::vector<Finding>& findings) {
  for (size_t i = 0; i < game.moves().size(); ++i) {
    Finding& before = findings[i];
    ValueRange& after = findings[i + 1].value;
    if (-after.at_most > before.value.at_least) {
      before.value.at_least = -after.at_most;
      before.move = game.moves()[i];
    }
    after.at_least = std::max(after.at_least, -before.value.at_most);
  }
}

MoveVerdict JudgeMove(const Position& position, Cell move,
                      const Finding& before, const Finding& after) {
  MoveVerdict verdict{position.mover(), move, before.value, -after.value};
  const Bitboard wins = WinningCells(position);
  const Bitboard blocks = BlockingCells(position);
  if (!Contains(wins, move)) {
    verdict.missed_wins = wins;
    if (!Contains(blocks, move)) verdict.missed_blocks = blocks;
  }
  if (verdict.mistake()) verdict.better = before.move;
  return verdict;
}

}  // namespace

Review Judge(const Game& game, std::vector<Finding> findings) {
  const size_t length = game.moves().size();
  assert(findings.size() == length + 1);
  ShareBounds(game, findings);
  Review review;
  for (size_t i = 0; i < length; ++i) {
    review.moves.push_back(JudgeMove(game.PositionAfter(i), game.moves()[i],
                                     findings[i], findings[i + 1]));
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

}  // namespace qubic::review
