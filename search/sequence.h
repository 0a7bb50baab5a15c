// Forced sequences: wins by threats alone.
#pragma once

#include <optional>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"

namespace qubic {

// Both sides' moves, through the winning one; empty when there is no sequence.
using ForcedSequence = std::vector<Cell>;

// The mover's moves in `sequence`.
inline int SequenceLength(const ForcedSequence& sequence) {
  return static_cast<int>(sequence.size() + 1) / 2;
}

// A shortest forced sequence for the mover. A finished game has none.
ForcedSequence ShortestSequence(const Position& position);

// The same, or nothing if the budget's deadline or stop flag cuts it short.
std::optional<ForcedSequence> ShortestSequence(const Position& position,
                                               const Budget& budget);

// Some forced sequence, if there is one: much cheaper than the shortest.
ForcedSequence AnySequence(const Position& position);

}  // namespace qubic
