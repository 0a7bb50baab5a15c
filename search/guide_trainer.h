// Trains the guide on what the solver finds with its help.
#ifndef QUBIC_SEARCH_GUIDE_TRAINER_H_
#define QUBIC_SEARCH_GUIDE_TRAINER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <random>
#include <vector>

#include "search/guide_lessons.h"
#include "search/guide_weights.h"
#include "search/inquiry.h"
#include "search/proof_table.h"

namespace qubic {

// It starts from random weights. The same calls give the same weights.
class GuideTrainer {
 public:
  GuideTrainer(std::unique_ptr<ProofTable> table, uint64_t seed);

  // Spends `nodes` on new lessons, and fits the weights to the recent ones, in
  // steps that shrink as `progress` goes from 0 to 1. Returns the loss on the
  // new lessons before the fit.
  double RunRound(uint64_t nodes, float progress);

  GuideWeights& weights() { return *weights_; }
  uint64_t lessons_made() const { return lessons_made_; }

 private:
  void Step(float rate);

  std::mt19937_64 random_;
  std::unique_ptr<GuideWeights> weights_ = std::make_unique<GuideWeights>();
  std::unique_ptr<GuideWeights> gradient_ = std::make_unique<GuideWeights>();
  Inquiry inquiry_;
  std::deque<Lesson> lessons_;
  uint64_t lessons_made_ = 0;
  // Adam's state.
  std::vector<float> momentum_;
  std::vector<float> energy_;
  uint64_t steps_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_GUIDE_TRAINER_H_
