// What the evaluation and the move ordering see of an empty cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "engine/position.h"

namespace qubic {

// One side's open lines through a cell: `singles` have one of its marks, and
// `pairs` have two.
struct Reach {
  int singles = 0;
  int pairs = 0;

  static constexpr int kMostSingles = 4;
  static constexpr int kMostPairs = 2;
  static constexpr int kKinds = (kMostSingles + 1) * (kMostPairs + 1);

  constexpr int kind() const {
    return std::min(singles, kMostSingles) +
           (kMostSingles + 1) * std::min(pairs, kMostPairs);
  }
};

inline constexpr int kPatternCount = Reach::kKinds * Reach::kKinds;

constexpr int PatternOf(Reach mover, Reach waiter) {
  return mover.kind() * Reach::kKinds + waiter.kind();
}

// Of one cell; the search makes the same counts for all cells at once.
constexpr int PatternAt(const Position& position, Cell cell) {
  const auto reach = [cell](Bitboard own, Bitboard other) {
    Reach counts;
    for (const Bitboard line : kLines) {
      if (!Contains(line, cell) || (line & other) != 0) continue;
      counts.singles += Count(line & own) == 1 ? 1 : 0;
      counts.pairs += Count(line & own) == 2 ? 1 : 0;
    }
    return counts;
  };
  return PatternOf(reach(position.own(), position.other()),
                   reach(position.other(), position.own()));
}

// The lines with no mark on them that meet `cells`.
constexpr int BlankLines(const Position& position, Bitboard cells = kAllCells) {
  int count = 0;
  for (const Bitboard line : kLines) {
    if ((line & cells) != 0 && (line & ~position.empty()) == 0) ++count;
  }
  return count;
}

// A linear model. The value of a position sums it over the empty cells and the
// blank lines; the urgency of a move takes its cell and the lines through it.
struct PatternWeights {
  std::array<int16_t, kPatternCount> pattern;
  int16_t blank_line;
  int16_t constant;
};

}  // namespace qubic
