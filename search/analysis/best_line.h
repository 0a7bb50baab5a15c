// Best play from a position whose value is proven.
#pragma once

#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/distance.h"
#include "search/solver.h"
#include "search/value.h"

namespace qubic {

// Carries `line`, which begins at `position`, on towards the end of the game.
// Every move keeps the `value`, and the `distance` if that has an upper bound,
// as those in `line` must.
// The line stops short where the budget runs out. With no solver or no nodes,
// it has only forced moves and those of the opening table.
void ExtendBestLine(Solver* solver, Position position, Value value,
                    Distance distance, const Budget& budget,
                    std::vector<Cell>& line);

// Blocks if there is a threat, and otherwise the moves that make none.
Bitboard DefendingMoves(const Position& position);

// A move for when none is better than another, or none has been looked at.
Cell PlausibleMove(const Position& position);

}  // namespace qubic
