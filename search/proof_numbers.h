// How far a proof or a disproof seems to be.
#ifndef QUBIC_SEARCH_PROOF_NUMBERS_H_
#define QUBIC_SEARCH_PROOF_NUMBERS_H_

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

#endif  // QUBIC_SEARCH_PROOF_NUMBERS_H_
