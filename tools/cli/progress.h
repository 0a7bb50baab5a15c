// Long work: a progress display, and Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <string>

#include "search/budget.h"

namespace qubic::cli {

// From now on SIGINT and SIGTERM set the returned flag, which suits
// Budget::stop, and break a wait for input. A second Ctrl-C ends the process.
const std::atomic<bool>& CatchInterrupt();
bool Interrupted();
// Whether that was by SIGTERM, which is how a scheduler says that time is up.
bool Terminated();

// While it lives, and only if stderr is a terminal, shows `describe()` there a
// few times a second. `describe` is called from another thread.
class Progress {
 public:
  explicit Progress(std::function<std::string()> describe);
  ~Progress() { end_.set_value(); }

 private:
  std::promise<void> end_;
  std::future<void> thread_;  // Its destructor waits.
};

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace qubic::cli
