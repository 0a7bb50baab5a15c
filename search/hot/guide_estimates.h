// The entry to the guide from outside search/hot/.
#ifndef QUBIC_SEARCH_HOT_GUIDE_ESTIMATES_H_
#define QUBIC_SEARCH_HOT_GUIDE_ESTIMATES_H_

#include <array>

#include "engine/cell.h"
#include "search/cpu.h"
#include "search/guide_weights.h"
#include "search/proof_state.h"

namespace qubic {

using CostOfEachMove = std::array<Costs, kCellCount>;

// The first proof numbers of `safe_moves`, of which there are several.
QUBIC_DECLARE_HOT(CostOfEachMove EstimateMoves(const GuideWeights& guide,
                                               const Question& question,
                                               Bitboard safe_moves))

}  // namespace qubic

#endif  // QUBIC_SEARCH_HOT_GUIDE_ESTIMATES_H_
