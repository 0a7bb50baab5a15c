// The 76 winning lines.
#pragma once

#include <array>

#include "engine/cell.h"

namespace qubic {

inline constexpr int kLineCount = 76;

// The 48 lines along an axis, then 24 face diagonals, then 4 through the cube.
inline constexpr std::array<Bitboard, kLineCount> kLines = [] {
  // Along a line each coordinate stays at one of 4 values, rises, or falls.
  constexpr int kRises = 4;
  constexpr int kFalls = 5;
  std::array<Bitboard, kLineCount> lines{};
  int count = 0;
  for (int moving_axes = 1; moving_axes <= 3; ++moving_axes) {
    for (int code = 0; code < 6 * 6 * 6; ++code) {
      int moving = 0;
      bool backwards = false;
      std::array<Cell, kSide> cells{};
      for (const int course : {code / 36, code / 6 % 6, code % 6}) {
        if (course >= kRises && moving++ == 0) backwards = course == kFalls;
        for (int step = 0; step < kSide; ++step) {
          const int along = course == kRises ? step : kSide - 1 - step;
          cells[step] =
              kSide * cells[step] + (course < kRises ? course : along);
        }
      }
      if (moving != moving_axes || backwards) continue;
      for (const Cell cell : cells) lines[count] |= Bit(cell);
      ++count;
    }
  }
  return lines;
}();

// The 8 corners and 8 central cells, which lie on seven lines rather than four.
inline constexpr Bitboard kStrongCells =
    kLines[72] | kLines[73] | kLines[74] | kLines[75];

// The first of `lines` that `marks` holds whole, or 0.
template <typename Lines = decltype(kLines)>
constexpr Bitboard CompleteLine(Bitboard marks, const Lines& lines = kLines) {
  for (const Bitboard line : lines) {
    if ((marks & line) == line) return line;
  }
  return 0;
}

// The empty cells where one more of `own` marks completes a line.
constexpr Bitboard CompletingCells(Bitboard own, Bitboard other) {
  Bitboard cells = 0;
  for (const Bitboard line : kLines) {
    const Bitboard missing = line & ~own;
    if (!HasSeveral(missing)) cells |= missing;
  }
  return cells & ~other;
}

}  // namespace qubic
