#include "tools/commands/match/statistics.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace qubic::match {
namespace {

// These figures were computed apart from the product: the Elo with Python's
// statistics.NormalDist over the list of pair scores, and the ratio by
// maximising both multinomial likelihoods directly, with no Lagrange
// multiplier.
struct Worked {
  PairCounts pairs;
  Sprt sprt;
  double ratio;
  EloEstimate estimate;
};
constexpr Worked kWorked[] = {
    {{10, 40, 100, 60, 20},
     {0, 10},
     2.016505,
     {30.288286, 8.606341, 52.208446, 0.996932}},
    {{120, 900, 2100, 850, 110},
     {0, 5},
     -5.650821,
     {-2.980525, -7.292644, 1.330675, 0.087708}},
    {{0, 3, 40, 12, 0},
     {-5, 20},
     3.315434,
     {28.490235, 5.658527, 51.570495, 0.992798}},
};

TEST(Statistics, MatchIndependentlyWorkedValues) {
  for (const Worked& worked : kWorked) {
    const EloEstimate estimate = EstimateElo(worked.pairs).value();
    EXPECT_NEAR(estimate.elo, worked.estimate.elo, 1e-5);
    EXPECT_NEAR(estimate.low, worked.estimate.low, 1e-5);
    EXPECT_NEAR(estimate.high, worked.estimate.high, 1e-5);
    EXPECT_NEAR(estimate.superiority, worked.estimate.superiority, 1e-5);
    EXPECT_NEAR(worked.sprt.LogLikelihoodRatio(worked.pairs), worked.ratio,
                1e-4);
  }
}

TEST(Statistics, SweptPairsAreWaldsTestOfACoin) {
  // A 3 to 1 favourite leads by 400 log10(3).
  const Sprt sprt{0, 400 * std::log10(3.0)};
  EXPECT_NEAR(sprt.LogLikelihoodRatio({4, 0, 0, 0, 11}),
              11 * std::log(1.5) + 4 * std::log(0.5), 1e-9);
  EXPECT_NEAR(sprt.UpperBound(), std::log(19.0), 1e-12);
  EXPECT_EQ(sprt.Judge({0, 0, 0, 0, 7}), Sprt::Verdict::kUndecided);
  EXPECT_EQ(sprt.Judge({0, 0, 0, 0, 8}), Sprt::Verdict::kH1);
  EXPECT_EQ(sprt.Judge({4, 0, 0, 0, 0}), Sprt::Verdict::kUndecided);
  EXPECT_EQ(sprt.Judge({5, 0, 0, 0, 0}), Sprt::Verdict::kH0);
}

TEST(Statistics, BoundsFollowAlphaAndBeta) {
  const Sprt sprt{0, 5, 0.01, 0.2};
  EXPECT_NEAR(sprt.UpperBound(), std::log(80.0), 1e-12);
  EXPECT_NEAR(sprt.LowerBound(), std::log(20.0 / 99), 1e-12);
}

TEST(Statistics, SurviveResultsWithNoSpread) {
  EXPECT_FALSE(EstimateElo({0, 0, 0, 1, 0}).has_value());
  EXPECT_EQ((Sprt{0, 5}.LogLikelihoodRatio({})), 0);

  const EloEstimate level = EstimateElo({0, 0, 9, 0, 0}).value();
  EXPECT_EQ(level.elo, 0);
  EXPECT_EQ(level.superiority, 0.5);
  EXPECT_EQ((Sprt{0, 10}.Judge({0, 0, 9, 0, 0})), Sprt::Verdict::kUndecided);
  EXPECT_EQ((Sprt{0, 10}.Judge({0, 0, 200, 0, 0})), Sprt::Verdict::kH0);

  const EloEstimate sweep = EstimateElo({0, 0, 0, 0, 9}).value();
  EXPECT_TRUE(std::isinf(sweep.elo) && sweep.elo > 0);
  EXPECT_TRUE(std::isinf(sweep.error()));
}

TEST(Statistics, AFewPairsThatScoreAlikeProveNothing) {
  // The mean is 3/4, and its standard error is taken as 3/4 over 2 pairs.
  const EloEstimate few = EstimateElo({0, 0, 0, 2, 0}).value();
  EXPECT_LT(few.low, 0);
  EXPECT_NEAR(few.superiority, 0.747507, 1e-6);
  EXPECT_GT(EstimateElo({0, 0, 0, 100, 0}).value().low, 170);
  EXPECT_GT(EstimateElo({0, 0, 9, 0, 0}).value().error(), 50);
}

TEST(Statistics, SprtErrsAboutAsOftenAsPromised) {
  const Sprt sprt{0, 70, 0.1, 0.1};
  std::mt19937_64 random(1);
  constexpr int kTrials = 400;
  int wrong = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    // Equal engines: each game is won, drawn or lost with equal chances.
    PairCounts pairs{};
    while (sprt.Judge(pairs) == Sprt::Verdict::kUndecided) {
      ++pairs[random() % 3 + random() % 3];
    }
    wrong += sprt.Judge(pairs) == Sprt::Verdict::kH1 ? 1 : 0;
  }
  EXPECT_NEAR(wrong, kTrials * sprt.alpha, kTrials * 0.05);
}

}  // namespace
}  // namespace qubic::match
