// One move as text, read and written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/cell.h"

namespace qubic {

// What a text calls the first layer, row and column.
enum class Numbering { kFromZero, kFromOne };

// Reads "3 0 3", "303", "(3, 0, 3)" and the like. The error is kOutOfRange for
// a move that is off the board, and kInvalidArgument for what is no move.
absl::StatusOr<Cell> ParseMove(std::string_view text);

// Whether `text` is integers and separators alone, be they a move or not.
bool LooksLikeMove(std::string_view text);

// "3 0 3", as in game files.
std::string SpacedCellName(Cell cell);

// The cells' names, in order or ascending.
std::vector<std::string> CellNames(const std::vector<Cell>& cells);
std::vector<std::string> CellNames(Bitboard cells);

}  // namespace qubic
