// A side as a bitboard plus the sets of lines on which it has marks.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

// Bit n stands for kLines[n].
__extension__ using LineSet = unsigned __int128;
inline constexpr LineSet kAllLines = (LineSet{1} << kLineCount) - 1;

inline constexpr std::array<LineSet, kCellCount> kLinesThrough = [] {
  std::array<LineSet, kCellCount> sets{};
  for (int line = 0; line < kLineCount; ++line) {
    for (const Cell cell : CellsOf(kLines[line])) {
      sets[cell] |= LineSet{1} << line;
    }
  }
  return sets;
}();

inline constexpr auto kCellsOfLine = [] {
  std::array<std::array<uint8_t, kSide>, kLineCount> cells{};
  for (int line = 0; line < kLineCount; ++line) {
    int count = 0;
    for (const Cell cell : CellsOf(kLines[line])) {
      cells[line][count++] = static_cast<uint8_t>(cell);
    }
  }
  return cells;
}();

inline int CountLines(LineSet lines) {
  return Count(static_cast<uint64_t>(lines)) +
         Count(static_cast<uint64_t>(lines >> 64));
}

// Calls `visit` with each line's index in kLines.
template <typename Visitor>
inline void ForEachLine(LineSet lines, Visitor visit) {
  for (const int line : CellsOf(static_cast<uint64_t>(lines))) visit(line);
  for (const int line : CellsOf(static_cast<uint64_t>(lines >> 64))) {
    visit(64 + line);
  }
}

inline Bitboard CellsOn(LineSet lines) {
  Bitboard cells = 0;
  ForEachLine(lines, [&](int line) { cells |= kLines[line]; });
  return cells;
}

inline LineSet LinesThrough(Bitboard cells) {
  LineSet lines = 0;
  for (const Cell cell : CellsOf(cells)) lines |= kLinesThrough[cell];
  return lines;
}

struct Side {
  // The lines with at least one, two and three of this side's marks.
  LineSet one = 0;
  LineSet two = 0;
  LineSet three = 0;
  Bitboard marks = 0;

  static Side Of(Bitboard cells) {
    Side side{.marks = cells};
    for (const Cell cell : CellsOf(cells)) {
      side.three |= side.two & kLinesThrough[cell];
      side.two |= side.one & kLinesThrough[cell];
      side.one |= kLinesThrough[cell];
    }
    return side;
  }
};

// The lines that `own` can still complete.
inline LineSet OpenLines(const Side& other) { return kAllLines & ~other.one; }

// The open lines with exactly one of `own` marks.
inline LineSet OneMarkLines(const Side& own, const Side& other) {
  return own.one & ~own.two & ~other.one;
}

QUBIC_HOT_END
