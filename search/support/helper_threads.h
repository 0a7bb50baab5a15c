// Threads whose work is welcome but not needed.
#ifndef QUBIC_SEARCH_SUPPORT_HELPER_THREADS_H_
#define QUBIC_SEARCH_SUPPORT_HELPER_THREADS_H_

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace qubic {

// In a browser, threads need headers that a static host may not send.
#if defined(__EMSCRIPTEN__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

// They sleep between jobs rather than end: a new thread often starts on its
// parent's core, and waits there for longer than a short job lasts.
class HelperThreads {
 public:
  HelperThreads() = default;
  HelperThreads(const HelperThreads&) = delete;
  HelperThreads& operator=(const HelperThreads&) = delete;
  ~HelperThreads();

  // The job may never run, if Recall comes first or no thread can be had.
  void Start(std::function<void()> job);
  // For the jobs' Budget::stop.
  const std::atomic<bool>* stop() const { return &stop_; }
  // Tells the jobs to stop, and waits for those that are running.
  void Recall();

 private:
  void Serve();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::function<void()>> waiting_;
  std::vector<std::thread> threads_;
  std::atomic<size_t> running_ = 0;
  std::atomic<bool> stop_ = false;
  bool closed_ = false;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_SUPPORT_HELPER_THREADS_H_
