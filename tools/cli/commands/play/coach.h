// What the solver has to tell a person who plays in the terminal.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "engine/position.h"
#include "tools/cli/searching.h"

namespace qubic::play {

// Each gives lines of text, and spends up to the flags' time on a position.

// The verdict on each move of `game` from `first` on, with its reasons.
absl::StatusOr<std::string> ExplainMoves(const Game& game, size_t first,
                                         const cli::SearchFlags& flags);

// Where `game`, which has moves, was decided, and `player`'s mistakes.
absl::StatusOr<std::string> ExplainGame(const Game& game, Player player,
                                        const cli::SearchFlags& flags);

// The cube with the value of every move.
absl::StatusOr<std::string> ShowMoveValues(const Position& position,
                                           const cli::SearchFlags& flags);

}  // namespace qubic::play
