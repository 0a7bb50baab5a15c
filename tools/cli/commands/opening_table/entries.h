// How an entry of the opening table is proven.
#pragma once

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/position.h"
#include "search/opening_table.h"
#include "search/solver.h"

namespace qubic::opening_table {

using Entries = std::vector<std::pair<Position, Solution>>;

// What two entries for one position prove together.
Solution Combined(const Solution& first, const Solution& second);

// Has the checker confirm the value, unless that is `known`, and each bound on
// the distance. The move returned is the one that a checked proof begins with.
absl::StatusOr<Solution> Checked(Solver& solver, const Position& position,
                                 Solution found, const Solution& known);

// What follows for `position` from the entries of all its `children`.
Solution FromChildren(const Position& position, const OpeningTable& children);

}  // namespace qubic::opening_table
