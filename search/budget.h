// When a search must give up.
#ifndef QUBIC_SEARCH_BUDGET_H_
#define QUBIC_SEARCH_BUDGET_H_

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
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_BUDGET_H_
