// The network that steers the solver, and its training.
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include "engine/symmetry.h"
#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/guide_weights.h"
#include "search/hot/guide_training.h"
#include "search/inquiry.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

std::vector<Lesson> SomeLessons(uint64_t nodes) {
  Inquiry inquiry(*ProofTable::Create(1 << 20));
  std::mt19937_64 random(1);
  std::vector<Lesson> lessons;
  CollectLessons(inquiry, nodes, 1, random, lessons);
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
  const auto guide = std::make_unique<GuideWeights>();
  const auto gradient = std::make_unique<GuideWeights>();
  std::mt19937_64 random(2);
  QUBIC_HOT(RandomiseGuide)(*guide, random);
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

TEST(Guide, FittingLowersTheLoss) {
  std::vector<Lesson> lessons = SomeLessons(40000);
  ASSERT_GE(lessons.size(), 256);
  lessons.resize(256);
  const auto guide = std::make_unique<GuideWeights>();
  std::mt19937_64 random(3);
  QUBIC_HOT(RandomiseGuide)(*guide, random);
  const double before = QUBIC_HOT(GuideLoss)(*guide, lessons, nullptr);
  QUBIC_HOT(FitGuide)(*guide, lessons, 40, 0.1F, random);
  EXPECT_LT(QUBIC_HOT(GuideLoss)(*guide, lessons, nullptr), before / 2);
}

}  // namespace
}  // namespace qubic
