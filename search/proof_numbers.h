// How far a proof or a disproof seems to be.
#pragma once

#include <limits>

namespace qubic {

inline constexpr float kNever = std::numeric_limits<float>::infinity();

// Proof numbers: the expected work to show that the mover succeeds, or fails.
struct ProofNumbers {
  float success;
  float failure;

  bool Reach(ProofNumbers thresholds) const {
    return success >= thresholds.success || failure >= thresholds.failure;
  }
};

}  // namespace qubic
