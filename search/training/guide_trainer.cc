#include "search/training/guide_trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/random_choice.h"

namespace qubic {
namespace {

constexpr size_t kBatch = 256;
constexpr float kRate = 0.0035F;
constexpr float kWarmUpSteps = 200;
constexpr size_t kDrawsPerSample = 16;
// Old samples came from a worse guide, so only one in this many is kept.
constexpr uint64_t kSamplesPerKept = 2;
constexpr uint64_t kMostKept = 2'000'000;

// Random weights, shifted so that each round of message passing begins by
// keeping most of its input.
void Randomise(GuideWeights& guide, std::mt19937_64& random) {
  for (float& weight : guide.Flat()) weight = 0.6F * (Uniform(random) - 0.5F);
  for (GuideNet* net : {&guide.defending, &guide.attacking}) {
    for (GuideNet::Row& row : net->pattern) {
      for (float& weight : row) weight /= 4;
    }
    for (GuideNet::Round& round : net->rounds) {
      for (float& weight : round.keep) weight += 0.7F;
      for (GuideNet::Row& row : round.bias) {
        for (float& weight : row) weight += 0.3F;
      }
    }
  }
}

}  // namespace

GuideTrainer::GuideTrainer(std::unique_ptr<ProofTable> table, uint64_t seed,
                           bool bounded)
    : random_(seed),
      bounded_(bounded),
      dfpn_(std::move(table), weights_.get()),
      first_moment_(weights_->Flat().size()),
      second_moment_(weights_->Flat().size()) {
  Randomise(*weights_, random_);
}

double GuideTrainer::RunRound(uint64_t nodes, float progress) {
  const std::vector<TrainingSample> fresh =
      QUBIC_HOT(CollectSamples)(dfpn_, nodes, bounded_, random_);
  const double loss = QUBIC_HOT(GuideLoss)(*weights_, fresh, nullptr);
  samples_made_ += fresh.size();
  samples_.insert(samples_.end(), fresh.begin(), fresh.end());
  const uint64_t kept = std::max<uint64_t>(
      std::min(samples_made_ / kSamplesPerKept, kMostKept), fresh.size());
  while (samples_.size() > kept) samples_.pop_front();

  for (size_t drawn = 0; drawn < kDrawsPerSample * fresh.size();
       drawn += kBatch) {
    Step(kRate * (1 - progress));
  }
  return loss;
}

// One step of Adam, on a random batch.
void GuideTrainer::Step(float rate) {
  std::vector<TrainingSample> batch(kBatch);
  for (TrainingSample& sample : batch)
    sample = samples_[random_() % samples_.size()];
  const std::span<float> weights = weights_->Flat();
  const std::span<float> slopes = gradient_->Flat();
  std::ranges::fill(slopes, 1e-6F);  // Averts denormals.
  QUBIC_HOT(GuideLoss)(*weights_, batch, gradient_.get());
  rate *= std::min(static_cast<float>(++steps_) / kWarmUpSteps, 1.0F);
  for (size_t i = 0; i < weights.size(); ++i) {
    first_moment_[i] += 0.1F * (slopes[i] - first_moment_[i]);
    second_moment_[i] += 0.005F * (slopes[i] * slopes[i] - second_moment_[i]);
    weights[i] -=
        rate * first_moment_[i] / (std::sqrt(second_moment_[i]) + 0.05F);
  }
}

}  // namespace qubic
