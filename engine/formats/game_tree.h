// The side lines of a game, as its parentheses open and close.
#ifndef QUBIC_ENGINE_FORMATS_GAME_TREE_H_
#define QUBIC_ENGINE_FORMATS_GAME_TREE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "engine/game.h"

namespace qubic {

// The main line and the side lines that are open within it, in bounded memory.
class GameTree {
 public:
  static constexpr size_t kMostDepth = 100;

  GameTree();

  void Start(const Game& game) { open_.front().game = game; }
  const Game& main_line() const { return open_.front().game; }
  // The innermost open line.
  const Game& current() const { return open_.back().game; }
  size_t depth() const { return open_.size() - 1 + excess_depth_; }
  // Whether more than kMostDepth were ever open. The lines are then wrong.
  bool too_deep() const { return too_deep_; }

  // Begins a side line in place of the last move, be it played or refused.
  void Open();
  // There must be an open one.
  void Close();
  // Plays in the current line, or notes that a move was refused there.
  absl::Status Play(const absl::StatusOr<Cell>& move);

  // The closed ones in the order in which they began, each from the start.
  const std::vector<std::vector<Cell>>& side_lines() const { return lines_; }

 private:
  struct Line {
    Game game;
    bool last_move_played = false;
    std::optional<size_t> index = {};  // In lines_, once it has a move.
  };

  std::vector<Line> open_;  // The main line first.
  size_t excess_depth_ = 0;
  bool too_deep_ = false;
  std::vector<std::vector<Cell>> lines_;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_GAME_TREE_H_
