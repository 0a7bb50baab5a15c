// Cells, and sets of cells as bitboards.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <string>

namespace qubic {

// 16 * layer + 4 * row + column, so a cell's name is its number in base 4:
//
//   layer 0        layer 1        layer 2        layer 3
//    0  1  2  3    16 17 18 19    32 33 34 35    48 49 50 51
//    4  5  6  7    20 21 22 23    36 37 38 39    52 53 54 55
//    8  9 10 11    24 25 26 27    40 41 42 43    56 57 58 59
//   12 13 14 15    28 29 30 31    44 45 46 47    60 61 62 63
using Cell = int;
inline constexpr Cell kNoCell = -1;
inline constexpr int kSide = 4;
inline constexpr int kCellCount = 64;

constexpr Cell CellAt(int layer, int row, int column) {
  return 16 * layer + 4 * row + column;
}
constexpr int LayerOf(Cell cell) { return cell / 16; }
constexpr int RowOf(Cell cell) { return cell / 4 % 4; }
constexpr int ColumnOf(Cell cell) { return cell % 4; }

// Layer, row and column as one word: "303".
inline std::string CellName(Cell cell) {
  assert(cell >= 0 && cell < kCellCount);
  return {static_cast<char>('0' + LayerOf(cell)),
          static_cast<char>('0' + RowOf(cell)),
          static_cast<char>('0' + ColumnOf(cell))};
}

// Bit n stands for cell n.
using Bitboard = uint64_t;
inline constexpr Bitboard kAllCells = ~Bitboard{0};

constexpr Bitboard Bit(Cell cell) { return Bitboard{1} << cell; }
constexpr bool Contains(Bitboard cells, Cell cell) {
  return ((cells >> cell) & 1) != 0;
}
constexpr int Count(Bitboard cells) { return std::popcount(cells); }
constexpr bool HasSeveral(Bitboard cells) { return (cells & (cells - 1)) != 0; }
constexpr Cell First(Bitboard cells) {
  assert(cells != 0);
  return __builtin_ctzll(cells);
}

// The members of a set in ascending order: `for (Cell c : CellsOf(set))`.
class CellsOf {
 public:
  constexpr explicit CellsOf(Bitboard cells) : left_(cells) {}
  constexpr CellsOf begin() const { return *this; }
  static constexpr CellsOf end() { return CellsOf(0); }
  constexpr Cell operator*() const { return First(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  constexpr bool operator==(const CellsOf&) const = default;

 private:
  Bitboard left_;
};

}  // namespace qubic
