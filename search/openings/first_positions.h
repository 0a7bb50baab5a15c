// All that the first moves of a game can lead to.
#pragma once

#include <atomic>
#include <set>
#include <vector>

#include "engine/position.h"
#include "engine/symmetry.h"

namespace qubic {

// The unfinished ones, in canonical form, ascending. Every move but the last is
// on one of `earlier_cells`, a set that the symmetries keep. None once stopped.
inline std::vector<Position> PositionsAfter(
    int plies, Bitboard earlier_cells = kAllCells,
    const std::atomic<bool>* stop = nullptr) {
  std::vector<Position> positions = {Position()};
  for (int left = plies; left > 0; --left) {
    const Bitboard cells = left > 1 ? earlier_cells : kAllCells;
    std::set<Position> reached;
    for (const Position& position : positions) {
      if (stop != nullptr && *stop) return {};
      for (const Cell move : CellsOf(DistinctMoves(position) & cells)) {
        if (const Position next = position.After(move); !next.finished())
          reached.insert(Canonical(next).position);
      }
    }
    positions.assign(reached.begin(), reached.end());
  }
  return positions;
}

}  // namespace qubic
