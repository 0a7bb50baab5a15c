// When a search must give up.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

namespace qubic {

using Clock = std::chrono::steady_clock;

// The default is unlimited.
struct Budget {
  Clock::time_point deadline = Clock::time_point::max();
  uint64_t nodes = std::numeric_limits<uint64_t>::max();
  const std::atomic<bool>* stop = nullptr;

  // Reads the clock, so a search asks only every few hundred nodes.
  bool Interrupted() const {
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline != Clock::time_point::max() && Clock::now() >= deadline);
  }
  // What is left once `spent` nodes have gone.
  Budget Less(uint64_t spent) const {
    return {deadline, nodes - std::min(nodes, spent), stop};
  }
  Budget AtMost(uint64_t most_nodes) const {
    return {deadline, std::min(nodes, most_nodes), stop};
  }
  bool Exhausted() const { return nodes == 0 || Interrupted(); }
  // Where a count that now stands at `count` reaches the limit.
  uint64_t LastNode(uint64_t count) const {
    return count + std::min(nodes, ~count);
  }
};

}  // namespace qubic
