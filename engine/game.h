// A game, and the one place where moves are judged.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/move_text.h"
#include "engine/position.h"

namespace qubic {

// Why `move` cannot be played in `position`, or OK.
absl::Status CheckMove(const Position& position, Cell move);

// Why a finished game is over: "X has won", "the board is full".
std::string WhyFinished(const Position& position);

// Fails on a board where both sides have a line, which has no result or value.
absl::Status CheckHasResult(const Position& position);

// A starting position and the legal moves played from it.
class Game {
 public:
  Game() = default;
  explicit Game(const Position& start) : start_(start), position_(start) {}

  const Position& start() const { return start_; }
  const Position& position() const { return position_; }
  const std::vector<Cell>& moves() const { return moves_; }
  // The position after the first `count` moves.
  Position PositionAfter(size_t count) const;

  // A refused move changes nothing, and the error says why.
  absl::Status Play(Cell move);
  absl::Status Play(std::string_view move);

  // Takes back the last move; false if there is none.
  bool Undo();

  bool operator==(const Game&) const = default;

 private:
  Position start_;
  Position position_;
  std::vector<Cell> moves_;
};

// The warning for a move that `game` refused with `refusal`.
std::string IgnoredMoveText(const Game& game, const absl::Status& refusal);

}  // namespace qubic
