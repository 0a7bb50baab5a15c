// The entry to the forced-sequence search from outside search/hot/.
#ifndef QUBIC_SEARCH_HOT_SEQUENCE_QUERY_H_
#define QUBIC_SEARCH_HOT_SEQUENCE_QUERY_H_

#include <optional>

#include "engine/position.h"
#include "search/budget.h"
#include "search/cpu.h"
#include "search/sequence.h"

namespace qubic {

// `position` is unfinished. Gives nothing if `budget` cuts the search short.
QUBIC_DECLARE_HOT(std::optional<ForcedSequence> FindSequence(
    const Position& position, bool shortest, const Budget& budget))

// The cells where one more mark of the opponent could spoil `sequence`.
QUBIC_DECLARE_HOT(Bitboard SpoilersOf(const Position& position,
                                      const ForcedSequence& sequence))

// The moves on live lines that the solver's filter lets through. The mover has
// no win at once.
QUBIC_DECLARE_HOT(Bitboard SafeMovesOf(const Position& position))

}  // namespace qubic

#endif  // QUBIC_SEARCH_HOT_SEQUENCE_QUERY_H_
