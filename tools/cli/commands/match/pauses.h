// Notices that the whole process has stood still, as after Ctrl-Z, in a frozen
// container or on a machine that has slept. The clocks go on meanwhile.
#pragma once

#include <chrono>
#include <mutex>
#include <utility>

#include "search/budget.h"

namespace qubic::match {

// For any number of threads, one of which must call Count at each kInterval.
// Whichever thread calls first after a pause finds it, so none can miss it.
class Pauses {
 public:
  static constexpr std::chrono::milliseconds kInterval{20};

  int Count() {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    if (now - std::exchange(last_call_, now) > 10 * kInterval) ++count_;
    return count_;
  }

 private:
  std::mutex mutex_;
  Clock::time_point last_call_ = Clock::now();
  int count_ = 0;
};

}  // namespace qubic::match
