// The entry to the guide for code that is built only once.
#pragma once

#include <array>

#include "engine/cell.h"
#include "search/guide/guide_weights.h"
#include "search/proof_numbers.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

namespace qubic {

using NumbersOfEachMove = std::array<ProofNumbers, kCellCount>;

// The first proof numbers of `safe_moves`, of which there are several.
QUBIC_DECLARE_HOT(NumbersOfEachMove EstimateMoves(const GuideWeights& guide,
                                                  const Question& question,
                                                  Bitboard safe_moves))

}  // namespace qubic
