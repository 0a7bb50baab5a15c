// How long to think about one move.

#include "search/play/time_plan.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <optional>

namespace qubic {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

TimePlan PlanFor(Milliseconds remaining, Milliseconds increment,
                 std::optional<int> moves_to_go = std::nullopt,
                 const Position& position = {}) {
  SearchLimits limits;
  limits.x_clock = {remaining, increment};
  limits.moves_to_go = moves_to_go;
  const std::optional<TimePlan> plan = PlanTime(position, limits, 10ms);
  EXPECT_TRUE(plan);
  return plan.value_or(TimePlan{});
}

TEST(TimePlan, NeverSpendsTheOverheadOrAnUnearnedIncrement) {
  for (const Milliseconds remaining :
       {Milliseconds::min(), -5ms, 0ms, 10ms, 11ms, 100ms, 60000ms}) {
    for (const Milliseconds increment :
         {-9ms, 0ms, 10ms, Milliseconds::max()}) {
      for (const int moves_to_go : {-1, 0, 1, 2, 1000}) {
        const TimePlan plan = PlanFor(remaining, increment, moves_to_go);
        EXPECT_GE(plan.settled, 0ms);
        EXPECT_LE(plan.settled, plan.usual);
        EXPECT_LE(plan.usual, plan.most);
        EXPECT_LE(plan.most, std::max(remaining, 10ms) - 10ms);
      }
    }
  }
}

TEST(TimePlan, UsesWhatItIsGiven) {
  EXPECT_GT(PlanFor(1000ms, 0ms).usual, 50ms);
  EXPECT_GT(PlanFor(1000ms, 50ms).usual, PlanFor(1000ms, 0ms).usual);
  EXPECT_GT(PlanFor(1000ms, 0ms, 1).usual, 800ms);
  EXPECT_GT(PlanFor(Milliseconds::max(), 0ms).usual, 24h);
}

TEST(TimePlan, HeedsOnlyTheMoversClockAndTheShorterLimit) {
  SearchLimits limits;
  limits.o_clock.remaining = 1000ms;
  EXPECT_FALSE(PlanTime({}, limits, 10ms));
  limits.move_time = 20ms;
  for (const Position& position : {Position(), Position().AfterPass()}) {
    EXPECT_EQ(PlanTime(position, limits, 10ms).value_or(TimePlan{}).most, 19ms);
  }
}

}  // namespace
}  // namespace qubic
