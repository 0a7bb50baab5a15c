// Long work: a progress display, and Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <mutex>
#include <string>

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
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool done_ = false;
  std::future<void> thread_;
};

class Stopwatch {
 public:
  Stopwatch() : start_(std::chrono::steady_clock::now()) {}

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start_)
        .count();
  }

 private:
  std::chrono::steady_clock::time_point start_;
};

// "950", "12.3k", "4.5M", "1.2G".
std::string ShortCount(uint64_t count);

}  // namespace qubic::cli
