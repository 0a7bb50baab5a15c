// Fits the guide network to lessons.
#ifndef QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_
#define QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_

#include <array>
#include <random>
#include <span>

#include "engine/cell.h"
#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/guide_weights.h"
#include "search/proof_state.h"

namespace qubic {

using CostOfEachMove = std::array<Costs, kCellCount>;

// The first proof numbers of `safe_moves`, of which there are several.
QUBIC_DECLARE_HOT(CostOfEachMove EstimateMoves(const GuideWeights& guide,
                                               const Question& question,
                                               Bitboard safe_moves))

// Small random weights to start from.
QUBIC_DECLARE_HOT(void RandomiseGuide(GuideWeights& guide,
                                      std::mt19937_64& random))

// The mean loss per label. `gradient`, unless null, gains that of the sum.
QUBIC_DECLARE_HOT(double GuideLoss(const GuideWeights& guide,
                                   std::span<const Lesson> lessons,
                                   GuideWeights* gradient))

// Runs Adam over the shuffled lessons `epochs` times, its rate falling to 0.
QUBIC_DECLARE_HOT(void FitGuide(GuideWeights& guide, std::span<Lesson> lessons,
                                int epochs, float rate,
                                std::mt19937_64& random))

}  // namespace qubic

#endif  // QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_
