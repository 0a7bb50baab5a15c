#include "engine/formats/game_tree.h"

#include <utility>

#include "engine/game_file.h"

namespace qubic {

GameTree::GameTree() : open_(1) {}

void GameTree::Open() {
  if (open_.size() > kMostDepth) {
    ++excess_depth_;
    too_deep_ = true;
    return;
  }
  Line side{current()};
  if (open_.back().last_move_played) side.game.Undo();
  open_.push_back(std::move(side));
}

void GameTree::Close() {
  if (excess_depth_ > 0) {
    --excess_depth_;
    return;
  }
  const Line& side = open_.back();
  if (side.index.has_value()) lines_[*side.index] = side.game.moves();
  open_.pop_back();
}

absl::Status GameTree::Play(const absl::StatusOr<Cell>& move) {
  Line& line = open_.back();
  absl::Status played = move.ok() ? line.game.Play(*move) : move.status();
  line.last_move_played = played.ok();
  if (played.ok() && depth() > 0 && !line.index.has_value() &&
      lines_.size() < kMaxSideLines) {
    line.index = lines_.size();
    lines_.emplace_back();
  }
  return played;
}

}  // namespace qubic
