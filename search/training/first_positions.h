// All that the first moves of a game can lead to.
#ifndef QUBIC_SEARCH_TRAINING_FIRST_POSITIONS_H_
#define QUBIC_SEARCH_TRAINING_FIRST_POSITIONS_H_

#include <set>
#include <vector>

#include "engine/position.h"
#include "engine/symmetry.h"

namespace qubic {

// In canonical form, ascending. Nobody can have a line yet: `plies` is below 7.
inline std::vector<Position> PositionsAfter(int plies) {
  if (plies == 0) return {Position()};
  std::set<Position> reached;
  for (const Position& position : PositionsAfter(plies - 1)) {
    for (const Cell move : CellsOf(DistinctMoves(position))) {
      reached.insert(Canonical(position.After(move)).position);
    }
  }
  return {reached.begin(), reached.end()};
}

}  // namespace qubic

#endif  // QUBIC_SEARCH_TRAINING_FIRST_POSITIONS_H_
