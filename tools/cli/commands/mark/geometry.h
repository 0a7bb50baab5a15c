// Lines, and what programs take for lines.
#pragma once

#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "engine/cell.h"

namespace qubic::mark {

struct LineFamily {
  const char* name;
  std::array<int, 4> steps;  // From one cell's number to the next.

  bool Has(Bitboard line) const;
};

inline constexpr std::array<LineFamily, 6> kFamilies = {{
    {"the rows", {1}},
    {"the columns", {4}},
    {"the lines straight through the layers", {16}},
    {"the diagonals within a layer", {3, 5}},
    {"the diagonals along a row or a column through the layers",
     {12, 15, 17, 20}},
    {"the four diagonals from corner to corner", {11, 13, 19, 21}},
}};

// A line runs over an edge of the cube if a program takes a coordinate modulo
// 4, or steps through the cells' numbers or through the characters of a board
// file.
enum class Wrap { kModulo, kNumbers, kCharacters };

// The false lines that each way gives in each direction, which is a step.
std::map<std::pair<Wrap, int>, std::set<Bitboard>> Wrappings();
// All those of the first two ways, which both exercises invite.
const std::vector<Bitboard>& WrappedLines();

// The lines through `cell` on which `own` has `held` marks and `other` none.
std::vector<Bitboard> LinesThrough(Cell cell, Bitboard own, Bitboard other,
                                   int held);

}  // namespace qubic::mark
