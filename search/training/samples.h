// Training data for the guide network, made by the solver from seeded games.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/cell.h"
#include "search/solve/dfpn.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

namespace qubic {

// What the solver found for some of the moves of one question.
struct TrainingSample {
  struct Label {
    float chance;  // Of success: 0 or 1 if `answered`, else an estimate.
    // Log2 of the proof's size either way; estimates unless `answered`.
    float success_size;
    float failure_size;
    int16_t move;
    bool answered;
  };
  static constexpr int kMostLabels = 10;

  Question question;
  Bitboard safe_moves;
  std::array<Label, kMostLabels> labels;
  int label_count;
  // Each label's `success_size` is then log2 of the nodes that it cost to
  // succeed by trying that move first, and the rest is not used.
  bool raced = false;
};

// Has the solver play seeded games on, until `dfpn` has spent `nodes` more. The
// questions have a horizon if `bounded`.
QUBIC_DECLARE_HOT(std::vector<TrainingSample> CollectSamples(
    Dfpn& dfpn, uint64_t nodes, bool bounded, std::mt19937_64& random))

}  // namespace qubic
