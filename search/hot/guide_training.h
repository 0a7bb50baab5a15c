// How well the guide fits some lessons, and how it could fit them better.
#ifndef QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_
#define QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_

#include <span>

#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/guide_weights.h"

namespace qubic {

// The mean loss per label. `gradient`, unless null, gains that of the sum.
QUBIC_DECLARE_HOT(double GuideLoss(const GuideWeights& guide,
                                   std::span<const Lesson> lessons,
                                   GuideWeights* gradient))

}  // namespace qubic

#endif  // QUBIC_SEARCH_HOT_GUIDE_TRAINING_H_
