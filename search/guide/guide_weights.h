// The weights of the small network that steers the solver (guide.h). They
// decide only the order of work: no weights can make a result wrong.
#pragma once

#include <array>
#include <span>

namespace qubic {

// What the guide says about a move. Sizes are log2 of the proof's.
enum GuideOutput { kLogOdds, kSuccessSize, kFailureSize, kGuideOutputs };

struct alignas(32) GuideNet {
  static constexpr int kChannels = 16;
  // Empty; one or two of the mover's marks; one or two of the opponent's.
  static constexpr int kLineKinds = 5;
  // A cell's pattern counts its lines of each kind, up to these limits.
  static constexpr std::array<int, kLineKinds> kCountLimits = {3, 4, 1, 4, 2};
  static constexpr int kPatterns = 4 * 5 * 2 * 5 * 3;
  static constexpr int kRounds = 2;
  static constexpr int kHorizons = 18;

  using Row = float[kChannels];

  // One round of message passing. A line sums its cells, times `gain` plus
  // `bias`. A cell then sums its lines times `echo`, and itself times `keep`.
  struct Round {
    Row gain[kLineKinds];
    Row bias[kLineKinds];
    Row echo[kLineKinds];
    Row keep;
  };

  Row pattern[kPatterns];
  Row only_safe;  // Marks the safe moves, when some are not.
  Round rounds[kRounds];
  // A summary of the whole board, from the sums of each round's lines.
  Row summary[kRounds][kChannels];
  Row summary_bias;
  Row summary_to_cells[kChannels];
  Row cell_out[kGuideOutputs];
  Row summary_out[kGuideOutputs];
  Row out_bias;
  // What a horizon adds to each cell and to the summary. Far ones share a row.
  Row horizon_to_cells[kHorizons];
  Row horizon_to_summary[kHorizons];
};

struct GuideWeights {
  GuideNet defending;
  GuideNet attacking;

  const GuideNet& For(bool mover_attacks) const {
    return mover_attacks ? attacking : defending;
  }
  std::span<float> Flat() {
    return {reinterpret_cast<float*>(this), sizeof(*this) / sizeof(float)};
  }
};

// What `qubic train-guide` wrote to guide_weights.inc; or for questions that
// are `bounded` by a horizon, what it wrote with --distance to
// bounded_weights.inc.
const GuideWeights& BuiltInGuide(bool bounded = false);

}  // namespace qubic
