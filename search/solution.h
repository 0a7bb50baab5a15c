// What is proven about one position.
#pragma once

#include <cstdint>

#include "engine/cell.h"
#include "search/distance.h"
#include "search/proof_numbers.h"
#include "search/value.h"

namespace qubic {

struct Solution {
  ValueRange value;
  // A legal move that secures value.at_least; if that is a loss, the most
  // promising one. kNoCell on a finished game.
  Cell move = kNoCell;
  uint64_t nodes = 0;
  // After Decide, while the goal is open: the solver's rough guess at the nodes
  // needed to show that it is reached, and that it is not.
  ProofNumbers outlook = {0, 0};
  // After Measure or from the opening table, of a win or a loss. `move` then
  // wins within distance.within, or lasts distance.at_least.
  Distance distance{};
};

}  // namespace qubic
