#include "engine/game.h"

#include <cassert>

#include "absl/strings/str_cat.h"

namespace qubic {

absl::Status CheckMove(const Position& position, Cell move) {
  if (move < 0 || move >= kCellCount) {
    return absl::InvalidArgumentError("the move is off the board");
  }
  if (position.finished()) {
    return absl::FailedPreconditionError(absl::StrCat(
        CellName(move),
        " comes after the end of the game: ", WhyFinished(position)));
  }
  if (!Contains(position.empty(), move)) {
    const bool x = Contains(position.marks(Player::kX), move);
    return absl::FailedPreconditionError(
        absl::StrCat(CellName(move), " is already taken by ", x ? "X" : "O"));
  }
  return absl::OkStatus();
}

std::string WhyFinished(const Position& position) {
  // In the order of Outcome.
  constexpr const char* kReasons[] = {"", "X has won", "O has won",
                                      "the board is full, a draw",
                                      "both sides have a line"};
  return kReasons[static_cast<int>(position.outcome())];
}

absl::Status CheckHasResult(const Position& position) {
  if (position.outcome() != Outcome::kBothWin) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "both sides have a line, so the board has no result");
}

Position Game::PositionAfter(size_t count) const {
  assert(count <= moves_.size());
  Position position = start_;
  for (size_t i = 0; i < count; ++i) position = position.After(moves_[i]);
  return position;
}

absl::Status Game::Play(Cell move) {
  absl::Status verdict = CheckMove(position_, move);
  if (verdict.ok()) {
    position_ = position_.After(move);
    moves_.push_back(move);
  }
  return verdict;
}

absl::Status Game::Play(std::string_view move) {
  const absl::StatusOr<Cell> cell = ParseMove(move);
  return cell.ok() ? Play(*cell) : cell.status();
}

bool Game::Undo() {
  if (moves_.empty()) return false;
  moves_.pop_back();
  position_ = PositionAfter(moves_.size());
  return true;
}

std::string IgnoredMoveText(const Game& game, const absl::Status& refusal) {
  const std::string text = absl::StrCat(refusal.message(), "; ignored");
  if (game.position().finished()) return text;
  return text + ", " + Letter(game.position().mover()) + " is still to move";
}

}  // namespace qubic
