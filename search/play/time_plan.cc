#include "search/play/time_plan.h"

#include <algorithm>

namespace qubic {
namespace {

using std::chrono::microseconds;

// Few, because the hard moves come first: later ones are solved at once.
constexpr int kMovesToPlanFor = 10;

// Keeps absurd inputs from overflowing.
microseconds Bounded(Milliseconds time) {
  constexpr Milliseconds kDecade = std::chrono::hours(24 * 3650);
  return std::clamp(time, Milliseconds(0), kDecade);
}

TimePlan PlanClock(const PlayerClock& clock, int moves_left,
                   microseconds overhead) {
  const microseconds none(0);
  const microseconds increment = Bounded(clock.increment);
  const microseconds usable = std::max(
      Bounded(clock.remaining.value_or(Milliseconds(0))) - overhead, none);
  // Later moves have their delays too, unless the increment covers them.
  const microseconds reserve = std::min(
      std::max(overhead - increment, none) * (moves_left - 1), usable * 3 / 4);
  const microseconds share =
      (usable - reserve) / std::min(moves_left, kMovesToPlanFor);
  // The increment comes after the move, so the ceiling leaves it out.
  const microseconds ceiling = moves_left == 1 ? usable * 9 / 10 : usable / 3;
  const microseconds usual = std::min(share + increment * 3 / 4, ceiling);
  return {usual / 8, usual, std::min(2 * usual, ceiling), true};
}

}  // namespace

std::optional<TimePlan> PlanTime(const Position& position,
                                 const SearchLimits& limits,
                                 Milliseconds overhead) {
  if (limits.infinite) return std::nullopt;
  std::optional<TimePlan> plan;
  const PlayerClock& clock =
      position.mover() == Player::kX ? limits.x_clock : limits.o_clock;
  if (clock.remaining) {
    int moves_left = std::max((Count(position.empty()) + 1) / 2, 1);
    if (const int to_go = limits.moves_to_go.value_or(0); to_go > 0) {
      moves_left = std::min(moves_left, to_go);
    }
    plan = PlanClock(clock, moves_left, overhead);
  }
  if (limits.move_time) {
    microseconds time = Bounded(*limits.move_time);
    time -= std::min<microseconds>(overhead, time / 20);
    if (!plan) return TimePlan{time / 2, time, time, false};
    plan = {std::min(plan->settled, time), std::min(plan->usual, time),
            std::min(plan->most, time), true};
  }
  return plan;
}

}  // namespace qubic
