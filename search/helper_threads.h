// Threads whose work is welcome but not needed.
#ifndef QUBIC_SEARCH_HELPER_THREADS_H_
#define QUBIC_SEARCH_HELPER_THREADS_H_

#include <atomic>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace qubic {

// Leaving the scope tells them to stop, and waits for them.
class HelperThreads {
 public:
  HelperThreads() = default;
  HelperThreads(const HelperThreads&) = delete;
  HelperThreads& operator=(const HelperThreads&) = delete;
  ~HelperThreads() {
    stop_ = true;
    for (std::thread& thread : threads_) thread.join();
  }

  // For Budget::stop.
  const std::atomic<bool>* stop() const { return &stop_; }

  // Does nothing if the system has no more threads to give.
  template <typename Work>
  void Start(Work work) {
    try {
      threads_.emplace_back(std::move(work));
    } catch (const std::system_error&) {
      return;
    }
  }

 private:
  std::atomic<bool> stop_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_HELPER_THREADS_H_
