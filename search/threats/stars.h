// A side as each cell sees it, for the searches that play only threats. A
// cell's star is the lines through it, at most seven, so a set of them fits in
// a byte. One look-up then turns such a set into cells, and a few vector
// instructions ask a question of the whole board.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#if defined(QUBIC_HOT_AVX2)
#include <immintrin.h>
#endif

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

// For each cell, some of the lines of its star.
class Plane {
 public:
  // g++ would copy in pieces narrower than a register, which stalls the loads
  // that follow.
  Plane() = default;
  Plane(const Plane& other) { *this = other; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it owns nothing.
  Plane& operator=(const Plane& other) {
    for (int i = 0; i < kParts; ++i) parts_[i] = other.parts_[i];
    return *this;
  }

  static const Plane& All() { return reinterpret_cast<const Plane&>(kAll); }
  // The line that each other cell shares with `cell`, if any.
  static const Plane& Through(Cell cell) {
    return reinterpret_cast<const Plane&>(kShared[cell]);
  }

  unsigned operator[](Cell cell) const {
    return reinterpret_cast<const uint8_t*>(parts_)[cell];
  }
  Plane operator|(const Plane& other) const {
    Plane either;
    for (int i = 0; i < kParts; ++i)
      either.parts_[i] = parts_[i] | other.parts_[i];
    return either;
  }
  Plane operator&(const Plane& other) const {
    Plane both;
    for (int i = 0; i < kParts; ++i)
      both.parts_[i] = parts_[i] & other.parts_[i];
    return both;
  }
  Plane Without(const Plane& other) const {
    Plane rest;
    for (int i = 0; i < kParts; ++i)
      rest.parts_[i] = parts_[i] & ~other.parts_[i];
    return rest;
  }
  // Each cell loses one of its lines.
  Plane LessOne() const {
    Plane rest;
    for (int i = 0; i < kParts; ++i)
      rest.parts_[i] = parts_[i] & (parts_[i] - 1);
    return rest;
  }

  // The cells that have a line.
  Bitboard Cells() const {
    Bitboard cells = 0;
#if defined(QUBIC_HOT_AVX2)
    for (int i = 0; i < kParts; ++i) {
      const auto signs = reinterpret_cast<__m256i>(parts_[i] + 0x7f);
      cells |= Bitboard{static_cast<uint32_t>(_mm256_movemask_epi8(signs))}
               << 32 * i;
    }
#else
    std::array<uint64_t, 8> words;
    std::memcpy(&words, parts_, sizeof words);
    for (int i = 0; i < 8; ++i) {
      const uint64_t signs =
          (words[i] + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080;
      cells |= signs * 0x0002040810204081 >> 56 << 8 * i;  // Gathers them.
    }
#endif
    return cells;
  }

 private:
#if defined(QUBIC_HOT_AVX2)
  static constexpr int kParts = 2;
#else
  static constexpr int kParts = 4;
#endif
  using Part =
      uint8_t __attribute__((vector_size(kCellCount / kParts), may_alias));

  alignas(64) static constexpr auto kAll = [] {
    std::array<uint8_t, kCellCount> all{};
    for (const Cell cell : CellsOf(kAllCells))
      all[cell] = Contains(kStrongCells, cell) ? 0x7f : 0x0f;
    return all;
  }();
  alignas(64) static constexpr auto kShared = [] {
    std::array<std::array<uint8_t, kCellCount>, kCellCount> shared{};
    std::array<int, kCellCount> count{};
    for (const Bitboard line : kLines) {
      for (const Cell cell : CellsOf(line)) {
        for (const Cell from : CellsOf(line & ~Bit(cell)))
          shared[from][cell] = static_cast<uint8_t>(1 << count[cell]);
        ++count[cell];
      }
    }
    return shared;
  }();

  Part parts_[kParts];
};

// By cell and set of its lines, the other cells of those lines. A row is longer
// than it need be, so that the rows do not compete for one part of the cache.
inline constexpr auto kStarCells = [] {
  std::array<std::array<Bitboard, 128 + 16>, kCellCount> cells{};
  std::array<int, kCellCount> count{};
  for (const Bitboard line : kLines) {
    for (const Cell cell : CellsOf(line)) {
      const int bit = 1 << count[cell]++;
      for (int rest = 0; rest < 128; ++rest) {
        if ((rest & bit) != 0) cells[cell][rest] |= line & ~Bit(cell);
      }
    }
  }
  return cells;
}();

// What it says of a cell that has a mark is of no use.
struct Stars {
  // The lines with at least one, and at least two, of this side's marks.
  Plane one;
  Plane two;
  Bitboard marks;
  Bitboard completing;  // The fourth cell of each line with three.

  // These are declared so that they are built for this processor path.
  Stars() = default;
  Stars(const Stars&) = default;
  Stars& operator=(const Stars&) = default;
  Stars(const Plane& ones, const Plane& twos, Bitboard cells, Bitboard fourths)
      : one(ones), two(twos), marks(cells), completing(fourths) {}

  static Stars Of(Bitboard marks) { return Stars{}.GrownTo(marks); }

  // `cells` include its marks.
  Stars GrownTo(Bitboard cells) const {
    Plane ones = one;
    Plane twos = two;
    Plane threes{};
    for (const Cell cell : CellsOf(cells & ~marks)) {
      threes = threes | (twos & Plane::Through(cell));
      twos = twos | (ones & Plane::Through(cell));
      ones = ones | Plane::Through(cell);
    }
    return {ones, twos, cells, completing | threes.Cells()};
  }

  Stars With(Cell cell) const {
    const Plane& through = Plane::Through(cell);
    return {one | through, two | (one & through), marks | Bit(cell),
            completing | kStarCells[cell][two[cell]]};
  }
};

inline Bitboard EmptyCells(const Stars& own, const Stars& other) {
  return ~(own.marks | other.marks);
}

// The cells where `own` would complete a line.
inline Bitboard WinningCells(const Stars& own, const Stars& other) {
  return own.completing & EmptyCells(own, other);
}

// The lines open to `own` that have one of its marks, and those with more.
inline Plane OneMarkLines(const Stars& own, const Stars& other) {
  return own.one.Without(own.two | other.one);
}
inline Plane TwoMarkLines(const Stars& own, const Stars& other) {
  return own.two.Without(other.one);
}

// The cells where `own` would make a threat or win, and those where it would do
// so in several lines.
inline Bitboard ThreatCells(const Stars& own, const Stars& other) {
  return TwoMarkLines(own, other).Cells() & EmptyCells(own, other);
}
inline Bitboard ForkCells(const Stars& own, const Stars& other) {
  return TwoMarkLines(own, other).LessOne().Cells() & EmptyCells(own, other);
}

// The lines that someone can still complete.
inline Plane LiveLines(const Stars& own, const Stars& other) {
  return Plane::All().Without(own.one & other.one);
}

// A mark anywhere else is a pass, and passing is never better than a move.
inline Bitboard LiveCells(const Stars& own, const Stars& other) {
  return LiveLines(own, other).Cells() & EmptyCells(own, other);
}

// What a new mark makes of the open lines through its cell.
struct Gains {
  Bitboard wins;     // The last cell of each line that now has three.
  Bitboard threats;  // The empty cells of each line that now has two.
};

inline Gains GainsAt(Cell cell, const Stars& own, const Stars& other) {
  const unsigned open = own.one[cell] & ~other.one[cell];
  return {kStarCells[cell][open & own.two[cell]] & ~own.marks,
          kStarCells[cell][open & ~own.two[cell]] & ~own.marks};
}

QUBIC_HOT_END
