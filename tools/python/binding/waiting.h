// Long work that leaves the interpreter free, and open to Ctrl-C.
#ifndef QUBIC_TOOLS_PYTHON_BINDING_WAITING_H_
#define QUBIC_TOOLS_PYTHON_BINDING_WAITING_H_

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

namespace qubic::python {

inline constexpr std::chrono::milliseconds kPollInterval(20);

using StopFlag = std::atomic<bool>;

// Runs `work`, which must not touch Python, on a thread of its own, and waits
// without the GIL. If a signal handler raises an exception, this sets the flag,
// lets the work end, and passes the exception on.
void Await(const std::function<void(const StopFlag&)>& work);

// A solver or a searcher, for which Python's threads take turns.
template <typename Tool>
class TakingTurns {
 public:
  explicit TakingTurns(std::function<std::unique_ptr<Tool>()> make)
      : make_(std::move(make)), held_(new Held{make_()}) {}
  TakingTurns(const TakingTurns&) = delete;
  TakingTurns& operator=(const TakingTurns&) = delete;
  ~TakingTurns() { AbandonIfForked(); }

  // As Await, once the tool is free.
  void Use(const std::function<void(Tool&, const StopFlag&)>& work) {
    AbandonIfForked();
    if (!held_) held_.reset(new Held{make_()});
    Await([&held = *held_, &work](const StopFlag& stop) {
      std::unique_lock lock(held.mutex, std::defer_lock);
      while (!lock.try_lock_for(kPollInterval)) {
        if (stop) return;
      }
      work(*held.tool, stop);
    });
  }

 private:
  struct Held {
    std::unique_ptr<Tool> tool;
    std::timed_mutex mutex{};
    pid_t process = getpid();
  };

  // A forked child lacks the tool's threads, so it can neither use nor free it.
  void AbandonIfForked() {
    if (held_ && held_->process != getpid()) std::ignore = held_.release();
  }

  std::function<std::unique_ptr<Tool>()> make_;
  std::unique_ptr<Held> held_;
};

}  // namespace qubic::python

#endif  // QUBIC_TOOLS_PYTHON_BINDING_WAITING_H_
