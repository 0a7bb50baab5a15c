// How well the guide fits some samples, and how it could fit them better.
#pragma once

#include <span>

#include "search/guide/guide_weights.h"
#include "search/support/cpu_path.h"
#include "search/training/samples.h"

namespace qubic {

// The mean loss per label. `gradient`, unless null, gains that of the sum.
QUBIC_DECLARE_HOT(double GuideLoss(const GuideWeights& guide,
                                   std::span<const TrainingSample> samples,
                                   GuideWeights* gradient))

}  // namespace qubic
