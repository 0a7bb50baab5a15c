// Boards as text. Every drawing ends with a line end.
#pragma once

#include <array>
#include <string>

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic {

// What to show in each cell. All should be equally wide.
using CellTexts = std::array<std::string, kCellCount>;

// 'X', 'O' and '-'.
CellTexts RowTexts(const Position& position);

// The four rows of a board file, with '*' on `starred`.
std::string DrawRows(const Position& position, Bitboard starred = 0);
// The same layout, `cell_gap` spaces between cells and more between layers.
std::string DrawRows(const CellTexts& texts, int cell_gap = 0);

// 'x', 'o' and '.', with one complete line of each side in capitals.
CellTexts CubeTexts(const Position& position);

// The slanted cube, layer 0 first.
std::string DrawCube(const Position& position);
std::string DrawCube(const CellTexts& texts);

// "X moves to 2 3 0".
std::string MoveSentence(Player player, Cell move);

// "X wins.", "O wins.", "Draw." or "Unfinished: X to move."
std::string ResultSentence(const Position& position);

}  // namespace qubic
