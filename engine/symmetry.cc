#include "engine/symmetry.h"

#include <array>
#include <cstdint>
#include <utility>

namespace qubic {
namespace {

constexpr int kAxisOrders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                   {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
constexpr int kRelabellings[4][kSide] = {
    {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};

struct CellMaps {
  uint8_t forward[kSymmetryCount][kCellCount];
  uint8_t backward[kSymmetryCount][kCellCount];
};

constexpr CellMaps kMaps = [] {
  CellMaps maps{};
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    const int* axes = kAxisOrders[symmetry / 32];
    const int* labels = kRelabellings[symmetry / 8 % 4];
    const int mirrors =
        3 * CellAt(symmetry >> 2 & 1, symmetry >> 1 & 1, symmetry & 1);
    for (Cell cell = 0; cell < kCellCount; ++cell) {
      const int at[3] = {cell / 16, cell / 4 % 4, cell % 4};
      const Cell image =
          mirrors ^
          CellAt(labels[at[axes[0]]], labels[at[axes[1]]], labels[at[axes[2]]]);
      maps.forward[symmetry][cell] = static_cast<uint8_t>(image);
      maps.backward[symmetry][image] = static_cast<uint8_t>(cell);
    }
  }
  return maps;
}();

// Moves each cell to the one whose number differs in bit `kIndexBit`.
template <int kIndexBit>
Bitboard FlipIndexBit(Bitboard cells) {
  constexpr int kShift = 1 << kIndexBit;
  constexpr Bitboard kLow = kAllCells / (Bit(kShift) + 1);
  return (cells & kLow) << kShift | (cells >> kShift & kLow);
}

template <int kLowIndexBit>
Bitboard Mirror(Bitboard cells) {
  return FlipIndexBit<kLowIndexBit>(FlipIndexBit<kLowIndexBit + 1>(cells));
}

}  // namespace

Cell MapCell(Symmetry symmetry, Cell cell) {
  return kMaps.forward[symmetry][cell];
}

Cell UnmapCell(Symmetry symmetry, Cell image) {
  return kMaps.backward[symmetry][image];
}

Bitboard MapCells(Symmetry symmetry, Bitboard cells) {
  Bitboard images = 0;
  for (const Cell cell : CellsOf(cells)) images |= Bit(MapCell(symmetry, cell));
  return images;
}

Bitboard UnmapCells(Symmetry symmetry, Bitboard images) {
  Bitboard cells = 0;
  for (const Cell image : CellsOf(images)) {
    cells |= Bit(UnmapCell(symmetry, image));
  }
  return cells;
}

Position MapPosition(Symmetry symmetry, const Position& position) {
  return {MapCells(symmetry, position.marks(Player::kX)),
          MapCells(symmetry, position.marks(Player::kO)), position.mover()};
}

std::array<Bitboard, kSymmetryCount> AllImages(Bitboard cells) {
  std::array<Bitboard, kSymmetryCount> images;
  for (Symmetry unmirrored = 0; unmirrored < kSymmetryCount; unmirrored += 8) {
    Bitboard* group = &images[unmirrored];
    group[0] = MapCells(unmirrored, cells);
    group[1] = Mirror<0>(group[0]);
    for (int i = 0; i < 2; ++i) group[2 + i] = Mirror<2>(group[i]);
    for (int i = 0; i < 4; ++i) group[4 + i] = Mirror<4>(group[i]);
  }
  return images;
}

CanonicalForm Canonical(const Position& position) {
  const auto own = AllImages(position.own());
  const auto other = AllImages(position.other());
  Symmetry least = 0;
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    if (std::pair(own[symmetry], other[symmetry]) <
        std::pair(own[least], other[least])) {
      least = symmetry;
    }
  }
  return {MapPosition(least, position), least};
}

std::vector<Symmetry> SymmetriesOf(const Position& position) {
  const auto own = AllImages(position.own());
  std::vector<Symmetry> symmetries;
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    if (own[symmetry] == position.own() &&
        MapCells(symmetry, position.other()) == position.other()) {
      symmetries.push_back(symmetry);
    }
  }
  return symmetries;
}

Bitboard DistinctMoves(const Position& position) {
  Bitboard moves = position.empty();
  for (const Symmetry symmetry : SymmetriesOf(position)) {
    for (const Cell move : CellsOf(moves)) {
      if (MapCell(symmetry, move) < move) moves &= ~Bit(move);
    }
  }
  return moves;
}

}  // namespace qubic
