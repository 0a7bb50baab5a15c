// The one-move questions: win, block and force. A finished game has no answers.
#pragma once

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic {

// Where the mover completes a line.
Bitboard WinningCells(const Position& position);

// Where the opponent would complete a line.
Bitboard BlockingCells(const Position& position);

// Moves that do not win at once, and leave the mover two or more cells that
// win. The opponent's threats do not matter.
Bitboard ForcingCells(const Position& position);

}  // namespace qubic
