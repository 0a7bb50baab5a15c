// The guide's samples and training.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include "search/guide/guide_weights.h"
#include "search/solve/dfpn.h"
#include "search/solver.h"
#include "search/support/cpu_path.h"
#include "search/training/exact_math.h"
#include "search/training/guide_trainer.h"
#include "search/training/samples.h"

namespace qubic {
namespace {

std::vector<TrainingSample> SomeSamples(uint64_t nodes) {
  Dfpn dfpn(*ProofTable::Create(1 << 20));
  std::mt19937_64 random(1);
  return QUBIC_HOT(CollectSamples)(dfpn, nodes, /*bounded=*/false, random);
}

TEST(Guide, ExactMathIsCloseToTheLibrarys) {
  for (int step = -300; step <= 300; ++step) {
    const float x = static_cast<float>(step) / 13;
    ASSERT_NEAR(exact::Exp2(x) / std::exp2(x), 1, 1e-4);
    ASSERT_NEAR(exact::Log2(std::exp2(x)), x, 1e-4);
  }
}

TEST(Guide, TheGradientMatchesFiniteDifferences) {
  std::vector<TrainingSample> samples = SomeSamples(10'000);
  std::stable_partition(samples.begin(), samples.end(),
                        std::mem_fn(&TrainingSample::raced));
  ASSERT_TRUE(samples.at(3).raced);
  samples.erase(samples.begin() + 4, samples.end() - 10);
  int labels = 0;
  for (const TrainingSample& sample : samples) labels += sample.label_count;
  const auto guide = std::make_unique<GuideWeights>(BuiltInGuide());
  const auto gradient = std::make_unique<GuideWeights>();
  QUBIC_HOT(GuideLoss)(*guide, samples, gradient.get());
  double error = 0;
  double size = 0;
  for (size_t i = 0; i < guide->Flat().size(); i += 7) {
    const float slope = gradient->Flat()[i];
    if (slope == 0) continue;
    constexpr float kStep = 1e-3F;
    const auto loss_at = [&](float shift) {
      const float weight =
          std::exchange(guide->Flat()[i], guide->Flat()[i] + shift);
      const double loss = QUBIC_HOT(GuideLoss)(*guide, samples, nullptr);
      guide->Flat()[i] = weight;
      return loss * labels;
    };
    error += std::abs((loss_at(kStep) - loss_at(-kStep)) / (2 * kStep) - slope);
    size += std::abs(slope);
  }
  EXPECT_LT(error, 0.02 * size);
}

TEST(Guide, AnsweredLabelsAreTrueAndTheRestAreNumbers) {
  const auto judge =
      *Solver::Create({.hash_bytes = 4 << 20, .use_book = false});
  int answered = 0;
  for (const TrainingSample& sample : SomeSamples(5000)) {
    for (int i = 0; i < sample.label_count; ++i) {
      const TrainingSample::Label& label = sample.labels[i];
      ASSERT_TRUE(Contains(sample.safe_moves, label.move));
      ASSERT_TRUE(std::isfinite(label.chance + label.success_size +
                                label.failure_size));
      if (!label.answered) continue;
      ++answered;
      const Question next = sample.question.After(label.move);
      const ValueRange reply =
          judge
              ->Decide({next.own, next.other, Player::kX},
                       next.attacking ? Goal::kWin : Goal::kAvoidLoss)
              .value;
      const Value needed = next.attacking ? Value::kWin : Value::kDraw;
      ASSERT_NEAR(label.chance, reply.at_least >= needed ? 0 : 1, 1e-6);
    }
  }
  EXPECT_GT(answered, 100);
}

TEST(Guide, TrainingLowersTheLossOnOtherSamples) {
  const std::vector<TrainingSample> samples = SomeSamples(5000);
  GuideTrainer trainer(*ProofTable::Create(1 << 20), 2);
  const auto loss = [&] {
    return QUBIC_HOT(GuideLoss)(trainer.weights(), samples, nullptr);
  };
  const double before = loss();
  for (int round = 0; round < 4; ++round) trainer.RunRound(8000, 0);
  EXPECT_LT(loss(), 0.8 * before);
}

}  // namespace
}  // namespace qubic
