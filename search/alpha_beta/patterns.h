// What the evaluation and the move ordering see of an empty cell.
#pragma once

#include <array>
#include <cstdint>

namespace qubic {

// A side's reach at a cell is its open lines through it: the singles, which
// have one of its marks, and the pairs, which have two. Each count has a cap,
// and the kind of a reach is singles + (kMostSingles + 1) * pairs.
struct Reach {
  static constexpr int kMostSingles = 4;
  static constexpr int kMostPairs = 2;
  static constexpr int kKinds = (kMostSingles + 1) * (kMostPairs + 1);
};

// A cell's pattern is the mover's kind * Reach::kKinds + the opponent's.
inline constexpr int kPatternCount = Reach::kKinds * Reach::kKinds;

// A linear model. The value of a position sums it over the empty cells and the
// blank lines; the urgency of a move takes its cell and the lines through it.
struct PatternWeights {
  std::array<int16_t, kPatternCount> pattern;
  int16_t blank_line;
  int16_t constant;
};

}  // namespace qubic
