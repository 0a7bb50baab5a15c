// Threads that work beside their owner, for as long as it does.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <span>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace qubic {

// In a browser, threads need headers that a static host may not send.
#if defined(__EMSCRIPTEN__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

// Deals `threads` out evenly among the searches that are `busy`, and returns
// how many that gives the one at `index` besides its own.
int SpareThreadsFor(size_t index, std::span<const std::atomic<bool>> busy,
                    int threads);

// They sleep between jobs rather than end: a new thread often starts on its
// parent's core, and waits there for longer than a short job lasts.
class HelperThreads {
 public:
  ~HelperThreads();

  // Runs `work`, which may start jobs. However it ends, they are then told to
  // stop, and waited for. Passes on what it or a job has thrown.
  template <typename Work>
  void During(const Work& work) {
    failure_ = nullptr;
    {
      const absl::Cleanup recall = [this] { Recall(); };
      work();
    }
    if (failure_) std::rethrow_exception(failure_);
  }
  // Returns for how many jobs, of those `wanted`, there are threads. Starting
  // that many cannot fail for lack of one.
  int Muster(int wanted);
  // The job may never run, if the work ends first.
  void Start(std::function<void()> job);
  // Sleeps until the jobs that have begun end by themselves.
  void Await();
  // For the jobs' Budget::stop.
  const std::atomic<bool>* stop() const { return &stop_; }

 private:
  void Recall();
  void Serve();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable job_ended_;
  std::vector<std::function<void()>> waiting_;
  std::exception_ptr failure_;
  std::atomic<size_t> running_ = 0;
  std::atomic<bool> stop_ = false;
  bool closed_ = false;
  std::vector<std::future<void>> threads_;  // Last, so that they end first.
};

}  // namespace qubic
