// Turns the values of a game's positions into a verdict on each move.
#ifndef QUBIC_TOOLS_COMMANDS_REVIEW_VERDICTS_H_
#define QUBIC_TOOLS_COMMANDS_REVIEW_VERDICTS_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/game.h"
#include "search/value.h"

namespace qubic::review {

// What a search proved about one position.
struct Finding {
  ValueRange value;
  Cell move = kNoCell;  // Secures value.at_least, if one is known.
};

struct MoveVerdict {
  Player player = Player::kX;
  Cell move = kNoCell;
  // Both for `player`.
  ValueRange before;
  ValueRange after;
  Bitboard missed_wins = 0;
  Bitboard missed_blocks = 0;
  // If the move is proven to have lowered the value: a better one, if known.
  Cell better = kNoCell;

  bool mistake() const { return after.at_most < before.at_least; }
};

struct Review {
  std::vector<MoveVerdict> moves;
  // The side that has won, or is proven to win, at the end.
  std::optional<Player> winner;
  // The winner's win is proven from the position after this many moves on.
  size_t won_after = 0;
  // Whether that last move is proven to be the one that lost.
  bool losing_move_known = false;
  int unsettled_positions = 0;
};

// `findings` has one entry for each position of `game`, the first included.
Review Judge(const Game& game, std::vector<Finding> findings);

}  // namespace qubic::review

#endif  // QUBIC_TOOLS_COMMANDS_REVIEW_VERDICTS_H_
