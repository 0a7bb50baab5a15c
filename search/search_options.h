// Settings that last from one search to the next.
#pragma once

#include <cstdint>
#include <functional>

#include "search/search_limits.h"

namespace qubic {

inline constexpr int kMaxHashMegabytes = 1 << 20;
inline constexpr int kMaxThreads = 256;
inline constexpr int kMaxSkillLevel = 10;
inline constexpr Milliseconds kMaxMoveOverhead{5000};

struct SearchOptions {
  // From 1: the alpha-beta's table and the solver's together.
  int hash_megabytes = 64;
  // From 1. The levels below the maximum use one, so that they repeat.
  int threads = 1;
  // From 1 to kCellCount: how many best moves get a score of their own.
  int multi_pv = 1;
  // Kept back from a clock at each move, for delays outside the search.
  Milliseconds move_overhead{10};
  bool own_book = false;
  // From 0. Below the maximum, the search sees less far and overlooks lines.
  int skill_level = kMaxSkillLevel;
  // Varies the play of the levels below the maximum.
  uint64_t seed = 0;
  // For Solver::set_spare_threads.
  std::function<int()> spare_threads{};
};

}  // namespace qubic
