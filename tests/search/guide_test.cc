// The network that steers the solver, and its training.
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include "engine/symmetry.h"
#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/guide_trainer.h"
#include "search/guide_weights.h"
#include "search/hot/guide_estimates.h"
#include "search/hot/guide_training.h"
#include "search/inquiry.h"
#include "search/solver.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

std::vector<Lesson> SomeLessons(uint64_t nodes) {
  Inquiry inquiry(*ProofTable::Create(1 << 20));
  std::mt19937_64 random(1);
  std::vector<Lesson> lessons;
  CollectLessons(inquiry, nodes, random, lessons);
  return lessons;
}

TEST(Guide, GivesEquivalentMovesTheSameCosts) {
  const Position position = test::Played("000 111 013 222 321");
  const auto estimate = [](const Position& at) {
    return QUBIC_HOT(EstimateMoves)(BuiltInGuide(),
                                    {at.own(), at.other(), true}, at.empty());
  };
  const CostOfEachMove costs = estimate(position);
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; symmetry += 7) {
    const CostOfEachMove images = estimate(MapPosition(symmetry, position));
    for (const Cell move : CellsOf(position.empty())) {
      ASSERT_NEAR(images[MapCell(symmetry, move)].success / costs[move].success,
                  1, 1e-3);
    }
  }
}

TEST(Guide, TheGradientMatchesFiniteDifferences) {
  std::vector<Lesson> lessons = SomeLessons(3000);
  lessons.resize(12);
  int labels = 0;
  for (const Lesson& lesson : lessons) labels += lesson.label_count;
  const auto guide = std::make_unique<GuideWeights>(BuiltInGuide());
  const auto gradient = std::make_unique<GuideWeights>();
  QUBIC_HOT(GuideLoss)(*guide, lessons, gradient.get());
  double error = 0;
  double size = 0;
  for (size_t i = 0; i < guide->Flat().size(); i += 7) {
    const float slope = gradient->Flat()[i];
    if (slope == 0) continue;
    constexpr float kStep = 1e-3F;
    const auto loss_at = [&](float shift) {
      const float weight =
          std::exchange(guide->Flat()[i], guide->Flat()[i] + shift);
      const double loss = QUBIC_HOT(GuideLoss)(*guide, lessons, nullptr);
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
  for (const Lesson& lesson : SomeLessons(5000)) {
    for (int i = 0; i < lesson.label_count; ++i) {
      const Lesson::Label& label = lesson.labels[i];
      ASSERT_TRUE(Contains(lesson.safe_moves, label.move));
      ASSERT_TRUE(std::isfinite(label.chance + label.success_size +
                                label.failure_size));
      if (!label.answered) continue;
      ++answered;
      const Question next = lesson.question.After(label.move);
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

TEST(Guide, TrainingLowersTheLossOnOtherLessons) {
  const std::vector<Lesson> lessons = SomeLessons(5000);
  GuideTrainer trainer(*ProofTable::Create(1 << 20), 2);
  const auto loss = [&] {
    return QUBIC_HOT(GuideLoss)(trainer.weights(), lessons, nullptr);
  };
  const double before = loss();
  for (int round = 0; round < 4; ++round) trainer.RunRound(8000, 0);
  EXPECT_LT(loss(), 0.8 * before);
}

}  // namespace
}  // namespace qubic
