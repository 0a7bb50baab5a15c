// How other threads steer a running search.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "search/budget.h"

namespace qubic {

class SearchControl {
 public:
  struct State {
    bool stopped = false;
    // When the time limits began to run; nothing while pondering.
    std::optional<Clock::time_point> clock_start;
  };

  void Begin(bool pondering) {
    const std::lock_guard lock(mutex_);
    state_ = {};
    if (!pondering) state_.clock_start = Clock::now();
  }

  void Stop() {
    const std::lock_guard lock(mutex_);
    state_.stopped = true;
    changed_ = true;
    signal_.notify_all();
  }

  void PonderHit() {
    const std::lock_guard lock(mutex_);
    if (state_.clock_start) return;
    state_.clock_start = Clock::now();
    changed_ = true;
    signal_.notify_all();
  }

  // For Budget::stop. Set when the state has changed since the last Poll.
  const std::atomic<bool>& changed() const { return changed_; }

  State Poll() {
    const std::lock_guard lock(mutex_);
    changed_ = state_.stopped;
    return state_;
  }

  // Waits until the result may be given.
  void AwaitRelease(bool infinite) {
    std::unique_lock lock(mutex_);
    signal_.wait(lock, [&] {
      return state_.stopped || (state_.clock_start && !infinite);
    });
  }

 private:
  std::mutex mutex_;
  std::condition_variable signal_;
  State state_;
  std::atomic<bool> changed_ = false;
};

}  // namespace qubic
