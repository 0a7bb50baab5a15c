// Boards as text: their characters, and the layouts of a board file.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/input_file.h"
#include "engine/notation.h"

namespace qubic {

inline constexpr int kRowCells = kSide * kSide;

// These count near misses as what they were meant to be.

// The number of cells in `text`, or 0 if it holds anything else but spaces.
int CellsIn(std::string_view text);
bool IsSide(std::string_view word);
bool IsMostlyCells(std::string_view text);
// A row that has a mark, and so is no ruled line.
bool IsMarkedRow(std::string_view text);
bool LooksLikeNotation(std::string_view text);
// The protocol's word for the empty board.
bool IsStartpos(std::string_view word);

struct BoardFile {
  Position position;
  bool mover_guessed = false;  // From the counts, for want of a side to move.
  Bitboard stars = 0;
};

// `lines` are not blank. The answer to a query has stars, and needs no side.
absl::StatusOr<BoardFile> ReadBoard(std::span<const TextLine> lines,
                                    const std::string& source,
                                    NearMisses near_misses,
                                    bool is_answer = false);

}  // namespace qubic
