// The 192 permutations of the cells that map lines to lines.
#pragma once

#include <vector>

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic {

// Symmetry number 32 * order + 8 * relabelling + mirrors acts on a cell's
// (layer, row, column) in three steps. Number 0 is the identity.
//   order        0 to 5: one of the orders of the axes, lexicographically
//   relabelling  0 to 3: 0123 becomes 0123, 0213, 1032 or 1302 on every axis
//   mirrors      bits 2, 1 and 0 reverse the new layer, row and column
using Symmetry = int;
inline constexpr int kSymmetryCount = 192;

Cell MapCell(Symmetry symmetry, Cell cell);
Cell UnmapCell(Symmetry symmetry, Cell image);
Bitboard MapCells(Symmetry symmetry, Bitboard cells);
Position MapPosition(Symmetry symmetry, const Position& position);

struct CanonicalForm {
  Position position;  // The least image; equal for all equivalent positions.
  Symmetry symmetry;  // Maps the original to `position`.
};
CanonicalForm Canonical(const Position& position);

// The symmetries that leave `position` as it is, apart from the identity.
std::vector<Symmetry> SymmetriesOf(const Position& position);

// One empty cell, the lowest, from each class of equivalent moves.
Bitboard DistinctMoves(const Position& position);

}  // namespace qubic
