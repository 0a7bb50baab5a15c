#include "search/guide_trainer.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "search/cpu.h"
#include "search/hot/guide_training.h"
#include "search/random_choice.h"

namespace qubic {
namespace {

constexpr size_t kBatch = 256;
constexpr float kRate = 0.006F;
constexpr float kWarmUpSteps = 200;
constexpr size_t kDrawsPerLesson = 12;
// Old lessons came from a worse guide, so only one in this many is kept.
constexpr uint64_t kLessonsPerKept = 3;
constexpr uint64_t kMostKept = 2'000'000;

// Each round starts by passing most of its input on.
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

GuideTrainer::GuideTrainer(std::unique_ptr<ProofTable> table, uint64_t seed)
    : random_(seed),
      inquiry_(std::move(table), *weights_),
      momentum_(weights_->Flat().size()),
      energy_(weights_->Flat().size()) {
  Randomise(*weights_, random_);
}

double GuideTrainer::RunRound(uint64_t nodes, float progress) {
  std::vector<Lesson> fresh;
  CollectLessons(inquiry_, nodes, random_, fresh);
  const double loss = QUBIC_HOT(GuideLoss)(*weights_, fresh, nullptr);
  lessons_made_ += fresh.size();
  lessons_.insert(lessons_.end(), fresh.begin(), fresh.end());
  const uint64_t kept = std::max<uint64_t>(
      std::min(lessons_made_ / kLessonsPerKept, kMostKept), fresh.size());
  while (lessons_.size() > kept) lessons_.pop_front();

  for (size_t drawn = 0; drawn < kDrawsPerLesson * fresh.size();
       drawn += kBatch) {
    Step(kRate * (1 - progress));
  }
  return loss;
}

// One step of Adam, on a random batch.
void GuideTrainer::Step(float rate) {
  std::vector<Lesson> batch(kBatch);
  for (Lesson& lesson : batch) lesson = lessons_[random_() % lessons_.size()];
  const std::span<float> weights = weights_->Flat();
  const std::span<float> slopes = gradient_->Flat();
  std::ranges::fill(slopes, 1e-6F);  // Averts denormals.
  QUBIC_HOT(GuideLoss)(*weights_, batch, gradient_.get());
  rate *= std::min(static_cast<float>(++steps_) / kWarmUpSteps, 1.0F);
  for (size_t i = 0; i < weights.size(); ++i) {
    momentum_[i] += 0.1F * (slopes[i] - momentum_[i]);
    energy_[i] += 0.005F * (slopes[i] * slopes[i] - energy_[i]);
    weights[i] -= rate * momentum_[i] / (std::sqrt(energy_[i]) + 0.05F);
  }
}

}  // namespace qubic
