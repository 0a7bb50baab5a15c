// The entry to the forced-sequence search for code that is built only once.
#pragma once

#include <optional>
#include <vector>

#include "engine/position.h"
#include "search/budget.h"
#include "search/sequence.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

namespace qubic {

struct FilteredMoves {
  Bitboard safe = 0;
  // Moves on dead cells that are not refuted. They are no better than a safe
  // move.
  Bitboard dead = 0;
  // Every other move leaves a threat unblocked, or loses to one of these.
  std::vector<ForcedSequence> refutations;
};

// Gives nothing if `budget` cuts the search short.
QUBIC_DECLARE_HOT(std::optional<ForcedSequence> FindSequence(
    const Position& position, bool shortest, const Budget& budget))

// The moves on live lines that the solver's filter lets through. The mover has
// no win at once.
QUBIC_DECLARE_HOT(FilteredMoves FilterMoves(const Question& question))

}  // namespace qubic
