// What the solver has to tell a person who plays in the terminal.
#pragma once

#include <string>

#include "engine/game.h"
#include "engine/position.h"
#include "tools/cli/searching.h"

namespace qubic::play {

// Each gives lines of text, and spends up to the flags' time on a position.
// A table that cannot be had is a cli::Failure.

// The verdict on each move of `game` from `first` on, with its reasons.
std::string ExplainMoves(const Game& game, size_t first,
                         const cli::SearchFlags& flags);

// Where `game`, which has moves, was decided, and `player`'s mistakes.
std::string ExplainGame(const Game& game, Player player,
                        const cli::SearchFlags& flags);

// The cube with the value of every move.
std::string ShowMoveValues(const Position& position,
                           const cli::SearchFlags& flags);

}  // namespace qubic::play
