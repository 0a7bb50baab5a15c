// Trains the guide on what the solver finds with its help.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "search/guide/guide_weights.h"
#include "search/solve/dfpn.h"
#include "search/solve/proof_table.h"
#include "search/support/cpu_path.h"
#include "search/training/samples.h"

namespace qubic {

// How well the guide fits some samples: the mean loss per label. `gradient`,
// unless null, gains that of the sum.
QUBIC_DECLARE_HOT(double GuideLoss(const GuideWeights& guide,
                                   std::span<const TrainingSample> samples,
                                   GuideWeights* gradient))

// It starts from random weights, and never reads the built-in ones. The same
// calls give the same weights on every system.
class GuideTrainer {
 public:
  GuideTrainer(std::unique_ptr<ProofTable> table, uint64_t seed,
               bool bounded = false);

  // Spends `nodes` on new samples, and fits the weights to the recent ones, in
  // steps that shrink as `progress` goes from 0 to 1. Returns the loss on the
  // new samples before the fit.
  double RunRound(uint64_t nodes, float progress);

  GuideWeights& weights() { return *weights_; }
  uint64_t samples_made() const { return samples_made_; }

 private:
  void Step(float rate);

  std::mt19937_64 random_;
  bool bounded_;
  std::unique_ptr<GuideWeights> weights_ = std::make_unique<GuideWeights>();
  std::unique_ptr<GuideWeights> gradient_ = std::make_unique<GuideWeights>();
  Dfpn dfpn_;
  std::deque<TrainingSample> samples_;
  uint64_t samples_made_ = 0;
  // Adam's state.
  std::vector<float> first_moment_;
  std::vector<float> second_moment_;
  uint64_t steps_ = 0;
};

}  // namespace qubic
