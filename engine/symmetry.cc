#include "engine/symmetry.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace qubic {
namespace {

constexpr int kAxisOrders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                   {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
constexpr int kRelabellings[4][kSide] = {
    {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};

constexpr auto kMaps = [] {
  std::array<std::array<uint8_t, kCellCount>, kSymmetryCount> maps{};
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    const int* axes = kAxisOrders[symmetry / 32];
    const int* labels = kRelabellings[symmetry / 8 % 4];
    const int mirrors =
        3 * CellAt(symmetry >> 2 & 1, symmetry >> 1 & 1, symmetry & 1);
    for (Cell cell = 0; cell < kCellCount; ++cell) {
      const int at[3] = {cell / 16, cell / 4 % 4, cell % 4};
      maps[symmetry][cell] =
          mirrors ^
          CellAt(labels[at[axes[0]]], labels[at[axes[1]]], labels[at[axes[2]]]);
    }
  }
  return maps;
}();

constexpr auto kImagesOfCell = [] {
  std::array<std::array<Bitboard, kSymmetryCount>, kCellCount> images{};
  for (Cell cell = 0; cell < kCellCount; ++cell) {
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      images[cell][symmetry] = Bit(kMaps[symmetry][cell]);
    }
  }
  return images;
}();

// MapCells under every symmetry, far faster than one at a time.
std::array<Bitboard, kSymmetryCount> AllImages(Bitboard cells) {
  std::array<Bitboard, kSymmetryCount> images{};
  for (const Cell cell : CellsOf(cells)) {
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      images[symmetry] |= kImagesOfCell[cell][symmetry];
    }
  }
  return images;
}

}  // namespace

Cell MapCell(Symmetry symmetry, Cell cell) { return kMaps[symmetry][cell]; }

Cell UnmapCell(Symmetry symmetry, Cell image) {
  return std::ranges::find(kMaps[symmetry], image) - kMaps[symmetry].begin();
}

Bitboard MapCells(Symmetry symmetry, Bitboard cells) {
  Bitboard images = 0;
  for (const Cell cell : CellsOf(cells)) images |= Bit(MapCell(symmetry, cell));
  return images;
}

Position MapPosition(Symmetry symmetry, const Position& position) {
  return {MapCells(symmetry, position.marks(Player::kX)),
          MapCells(symmetry, position.marks(Player::kO)), position.mover()};
}

CanonicalForm Canonical(const Position& position) {
  const auto own = AllImages(position.own());
  const Bitboard least_own =
      std::reduce(own.begin(), own.end(), kAllCells,
                  [](Bitboard a, Bitboard b) { return std::min(a, b); });
  Symmetry least = 0;
  Bitboard least_other = kAllCells;
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    if (own[symmetry] != least_own) continue;
    const Bitboard other = MapCells(symmetry, position.other());
    if (other >= least_other) continue;
    least = symmetry;
    least_other = other;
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
