// The checker's own rules of the game. Bit 16 * layer + 4 * row + column of a
// set stands for that cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace qubic_verify {

using Cells = uint64_t;
using Lines = std::vector<Cells>;

inline Cells Only(int cell) { return Cells{1} << cell; }
inline Cells Lowest(Cells cells) { return cells & -cells; }
inline bool Several(Cells cells) { return cells != Lowest(cells); }

struct Cube {
  // Four cells are a line when each coordinate moves by equal steps.
  Cube() {
    for (int first = 0; first < 64; ++first) {
      for (int last = first + 1; last < 64; ++last) {
        const auto straight = [&](int shift) {
          return ((last >> shift & 3) - (first >> shift & 3)) % 3 == 0;
        };
        if (!straight(0) || !straight(2) || !straight(4)) continue;
        Cells line = 0;
        for (int i = 0; i < 4; ++i)
          line |= Only(first + i * (last - first) / 3);
        lines.push_back(line);
      }
    }
    std::sort(lines.begin(), lines.end());
    for (const Cells line : lines) {
      for (Cells rest = line; rest != 0; rest &= rest - 1)
        through[std::countr_zero(rest)].push_back(line);
    }
  }

  const Lines& LinesThrough(Cells cell) const {
    return through[std::countr_zero(cell)];
  }

  Lines lines;  // In ascending order as numbers.
  std::array<Lines, 64> through;
};

inline bool HasLine(const Lines& lines, Cells marks) {
  return std::any_of(lines.begin(), lines.end(),
                     [&](Cells line) { return (line & ~marks) == 0; });
}

// The cells on at least one of `lines`, and on at least two.
struct Covered {
  Cells once = 0;
  Cells twice = 0;
};
inline Covered Cover(const Lines& lines) {
  Covered covered;
  for (const Cells line : lines) {
    covered = {covered.once | line, covered.twice | (covered.once & line)};
  }
  return covered;
}

// The empty cells that would complete one of `lines` for `own`.
inline Cells Wins(const Lines& lines, Cells own, Cells other) {
  Cells wins = 0;
  for (const Cells line : lines) {
    if (!Several(line & ~own)) wins |= line & ~own;
  }
  return wins & ~other;
}

// Symmetry 32 * order + 8 * relabelling + mirrors, from 0 to 191.
inline Cells Turn(int symmetry, Cells cells) {
  static constexpr int kOrders[6][3] = {{4, 2, 0}, {4, 0, 2}, {2, 4, 0},
                                        {2, 0, 4}, {0, 4, 2}, {0, 2, 4}};
  static constexpr int kLabels[4][4] = {
      {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};
  Cells images = 0;
  for (; cells != 0; cells &= cells - 1) {
    int image = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int from = std::countr_zero(cells) >> kOrders[symmetry / 32][axis];
      const int label = kLabels[symmetry / 8 % 4][from & 3];
      image =
          4 * image + ((symmetry >> (2 - axis) & 1) != 0 ? 3 - label : label);
    }
    images |= Only(image);
  }
  return images;
}

}  // namespace qubic_verify
