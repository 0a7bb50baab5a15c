// The inner step of the forced-sequence search, as scalar and as vector code.
// bench/kernels_benchmark.cc measures one against the other.
#pragma once

#include <array>
#include <cstring>

#if defined(QUBIC_HOT_AVX2)
#include <immintrin.h>
#endif

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"

QUBIC_HOT_BEGIN

// What a new mark makes of the open lines through its cell.
struct Gains {
  Bitboard wins;     // The last cell of each line that now has three.
  Bitboard threats;  // The empty cells of each line that now has two.
};

// What a side has on the whole board.
struct Threats {
  Bitboard wins = 0;     // Completes a line.
  Bitboard threats = 0;  // Makes three in an open line.
  Bitboard forks = 0;    // Makes three in several.
};

// Keeps line sets up to date, and visits only the lines that matter.
struct ScalarKernel {
  using Marks = Side;

  static Marks From(Bitboard cells) { return Side::Of(cells); }
  static Bitboard Cells(const Marks& side) { return side.marks; }
  static Marks With(const Marks& side, Cell cell) { return side.With(cell); }

  static Gains GainsAt(Cell cell, const Marks& own, const Marks& other) {
    const LineSet open = kLinesThrough[cell] & ~other.one;
    const Bitboard empty = ~(own.marks | Bit(cell));
    return {CellsOn(open & own.two) & empty,
            CellsOn(open & own.one & ~own.two) & empty};
  }

  // Both parts of GainsAt as one set, which is cheaper.
  static Bitboard ReachAt(Cell cell, const Marks& own, const Marks& other) {
    return CellsOn(kLinesThrough[cell] & own.one & ~other.one) &
           ~(own.marks | Bit(cell));
  }

  // The other cells of the lines through `cell` that have no mark at all.
  static Bitboard EmptyLinesAt(Cell cell, const Marks& own,
                               const Marks& other) {
    return CellsOn(kLinesThrough[cell] & ~(own.one | other.one)) & ~Bit(cell);
  }

  static Threats Survey(const Marks& own, const Marks& other) {
    Threats found{.wins = WinningCells(own, other)};
    ForEachLine(TwoMarkLines(own, other), [&](int line) {
      found.forks |= found.threats & kLines[line];
      found.threats |= kLines[line] & ~own.marks;
    });
    return found;
  }
};

#if defined(QUBIC_HOT_AVX2) || defined(__wasm_simd128__)

// Keeps only bitboards, and tests four lines at a time without a branch.
class VectorKernel {
  using Four = Bitboard __attribute__((vector_size(32)));

 public:
  using Marks = Bitboard;

  static Marks From(Bitboard cells) { return cells; }
  static Bitboard Cells(Marks side) { return side; }
  static Marks With(Marks side, Cell cell) { return side | Bit(cell); }

  static Gains GainsAt(Cell cell, Marks own, Marks other) {
    const Missing low = MissingFrom(&kStars[cell][0], own, other);
    const Missing high = MissingFrom(&kStars[cell][4], own, other);
    const Bitboard wins = Union(low.one | high.one);
    return {wins, Union(low.one_or_two | high.one_or_two) & ~wins};
  }

  static Bitboard ReachAt(Cell cell, Marks own, Marks other) {
    return Union(MissingFrom(&kStars[cell][0], own, other).one_or_two |
                 MissingFrom(&kStars[cell][4], own, other).one_or_two);
  }

  static Bitboard EmptyLinesAt(Cell cell, Marks own, Marks other) {
    const Four low = Load(&kStars[cell][0]);
    const Four high = Load(&kStars[cell][4]);
    return Union((low & IsEmpty(low & (own | other))) |
                 (high & IsEmpty(high & (own | other))));
  }

  static Threats Survey(Marks own, Marks other) {
    Four wins = {};
    Four once = wins;
    Four twice = wins;
    for (int line = 0; line < kLineCount; line += 4) {
      const Missing missing = MissingFrom(&kLines[line], own, other);
      const Four two = missing.one_or_two ^ missing.one;
      wins |= missing.one;
      twice |= once & two;
      once |= two;
    }
    const Four neighbours = {once[1], once[2], once[3], once[0]};
    const Four opposites = {once[2], once[3], once[0], once[1]};
    twice |= once & (neighbours | opposites);
    return {Union(wins), Union(once), Union(twice)};
  }

 private:
  // For each cell, the other three cells of each line through it; then zeros.
  alignas(64) static constexpr auto kStars = [] {
    std::array<std::array<Bitboard, 8>, kCellCount> stars{};
    std::array<int, kCellCount> used{};
    for (const Bitboard line : kLines) {
      for (const Cell cell : CellsOf(line)) {
        stars[cell][used[cell]++] = line & ~Bit(cell);
      }
    }
    return stars;
  }();

  // The empty cells of each open line, if there are that few; otherwise 0.
  struct Missing {
    Four one;
    Four one_or_two;
  };

  static Four Load(const Bitboard* four) {
    Four sets;
    std::memcpy(&sets, four, sizeof sets);
    return sets;
  }
  static Four WithoutLowest(Four sets) { return sets & (sets - 1); }
  static Four IsEmpty(Four sets) { return reinterpret_cast<Four>(sets == 0); }
  static Bitboard Union(Four sets) {
#if defined(QUBIC_HOT_AVX2)
    const auto all = reinterpret_cast<__m256i>(sets);
    const __m128i half =
        _mm256_castsi256_si128(all) | _mm256_extracti128_si256(all, 1);
    return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
#else
    const auto half = __builtin_shufflevector(sets, sets, 0, 1) |
                      __builtin_shufflevector(sets, sets, 2, 3);
    return half[0] | half[1];
#endif
  }

  static Missing MissingFrom(const Bitboard* four, Marks own, Marks other) {
    const Four lines = Load(four);
    const Four missing = lines & ~own;
    const Four blocked = lines & other;
    const Four rest = WithoutLowest(missing);
    return {missing & IsEmpty(rest | blocked),
            missing & IsEmpty(WithoutLowest(rest) | blocked)};
  }
};

using FastestKernel = VectorKernel;

#else

using FastestKernel = ScalarKernel;

#endif

// The wins, threats and forks that `own` has.
inline Threats Survey(Bitboard own, Bitboard other) {
  return FastestKernel::Survey(FastestKernel::From(own),
                               FastestKernel::From(other));
}

QUBIC_HOT_END
