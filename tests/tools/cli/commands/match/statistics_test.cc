#include "tools/cli/commands/match/statistics.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {
namespace {

// These figures were computed apart from the product, by maximising the
// multinomial likelihoods directly, with no Lagrange multiplier.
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
     {30.288286, 8.476674, 52.219617, 0.996665}},
    {{120, 900, 2100, 850, 110},
     {0, 5},
     -5.650821,
     {-2.980525, -7.293617, 1.331951, 0.087741}},
    {{0, 3, 40, 12, 0},
     {-5, 20},
     3.315434,
     {28.490235, 5.510504, 52.491247, 0.990877}},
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
  // At even strength two such pairs have a chance of at most (2/3)^2.
  const EloEstimate few = EstimateElo({0, 0, 0, 2, 0}).value();
  EXPECT_LT(few.low, 0);
  EXPECT_NEAR(few.superiority, std::erfc(-std::sqrt(std::log(9.0 / 4))) / 2,
              1e-6);
  EXPECT_GT(EstimateElo({0, 0, 0, 100, 0}).value().low, 170);
  EXPECT_GT(EstimateElo({0, 0, 9, 0, 0}).value().error(), 50);
}

TEST(Statistics, ABetterResultRaisesBothEndsOfTheInterval) {
  std::mt19937_64 random(1);
  for (const int total : {2, 2, 3, 5, 20}) {
    PairCounts pairs = {total};
    while (pairs[4] < total) {
      const int kind = static_cast<int>(random() % 4);
      if (pairs[kind] == 0) continue;
      const EloEstimate before = EstimateElo(pairs).value();
      --pairs[kind];
      ++pairs[kind + 1];
      const EloEstimate after = EstimateElo(pairs).value();
      EXPECT_GE(after.low + 1e-6, before.low);
      EXPECT_GE(after.high + 1e-6, before.high);
    }
  }
  // 0 of 4 against 1 of 4.
  EXPECT_LT(EstimateElo({2, 0, 0, 0, 0}).value().high,
            EstimateElo({1, 0, 1, 0, 0}).value().high);
}

TEST(Ratings, ManyGamesGiveTheOddsThatTheyShow) {
  // Strengths in the ratio 1 : 3 : 9.
  constexpr int kMany = 100'000;
  const std::vector<Rating> ratings =
      RateEngines(3, {{3 * kMany, 0, 0, 0, kMany},
                      {9 * kMany, 0, 0, 0, kMany},
                      {3 * kMany, 0, 0, 0, kMany}});
  EXPECT_NEAR(ratings[0].elo, -400 * std::log10(3.0), 0.01);
  EXPECT_NEAR(ratings[1].elo, 0, 0.01);
  EXPECT_NEAR(ratings[2].elo, 400 * std::log10(3.0), 0.01);
}

TEST(Ratings, SweepsAreFiniteAndInOrder) {
  constexpr PairCounts kSweep = {0, 0, 0, 0, 5000};
  const std::vector<Rating> ratings = RateEngines(3, {kSweep, kSweep, kSweep});
  EXPECT_GT(ratings[0].elo, 1000);
  EXPECT_NEAR(ratings[1].elo, 0, 1e-3);
  EXPECT_NEAR(ratings[2].elo, -ratings[0].elo, 1e-3);
  EXPECT_GT(ratings[0].error, 100);
  EXPECT_LT(ratings[0].error, ratings[0].elo);
}

TEST(Ratings, TheIntervalsCoverTheTruthAsOftenAsPromised) {
  constexpr double kTruth[] = {150, 30, -60, -120};
  constexpr int kTrials = 250;
  std::mt19937_64 random(1);
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<PairCounts> pairings(PairingCount(4));
    for (int index = 0; index < PairingCount(4); ++index) {
      const auto [a, b] = PairingAt(index);
      const double chance =
          1 / (1 + std::pow(10, (kTruth[b] - kTruth[a]) / 400));
      const auto game = [&] {
        return static_cast<double>(random() % 10000) < 10000 * chance ? 2 : 0;
      };
      for (int pair = 0; pair < 20; ++pair) ++pairings[index][game() + game()];
    }
    const std::vector<Rating> ratings = RateEngines(4, pairings);
    for (int i = 0; i < 4; ++i) {
      if (std::abs(ratings[i].elo - kTruth[i]) < ratings[i].error) ++covered;
    }
  }
  EXPECT_NEAR(covered / (4.0 * kTrials), 0.95, 0.025);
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
