// How long to think about one move.
#pragma once

#include <chrono>
#include <optional>

#include "engine/position.h"
#include "search/search_limits.h"

namespace qubic {

struct TimePlan {
  std::chrono::microseconds settled;  // When the value is already proven.
  std::chrono::microseconds usual;
  std::chrono::microseconds most;  // When the favourite move was refuted.
  bool on_clock = false;           // Time that is not spent now is kept.
};

// Nothing if the limits leave the mover's time open.
std::optional<TimePlan> PlanTime(const Position& position,
                                 const SearchLimits& limits,
                                 Milliseconds overhead);

}  // namespace qubic
