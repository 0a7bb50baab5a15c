#include "search/sequence.h"

#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {

std::optional<ForcedSequence> ShortestSequence(const Position& position,
                                               const Budget& budget) {
  return QUBIC_HOT(FindSequence)(position, /*shortest=*/true, budget);
}

ForcedSequence ShortestSequence(const Position& position) {
  return *ShortestSequence(position, Budget{});
}

ForcedSequence AnySequence(const Position& position) {
  return *QUBIC_HOT(FindSequence)(position, /*shortest=*/false, Budget{});
}

}  // namespace qubic
