#include "search/support/helper_threads.h"

#include <thread>
#include <utility>

#include "search/support/start_thread.h"

namespace qubic {

HelperThreads::~HelperThreads() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  wake_.notify_all();
}

void HelperThreads::Start(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    if (threads_.size() <= waiting_.size() + running_) {
      // A thread that could not be stored would be waited for in vain.
      threads_.reserve(threads_.size() + 1);
      threads_.push_back(StartThread([this] { Serve(); }));
    }
    waiting_.push_back(std::move(job));
  }
  wake_.notify_one();
}

void HelperThreads::Recall() {
  {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
  }
  stop_ = true;
  // A job stops within microseconds, which is less than a sleep would take.
  while (running_ != 0) std::this_thread::yield();
  stop_ = false;
}

void HelperThreads::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return closed_ || !waiting_.empty(); });
    if (closed_) return;
    const std::function<void()> job = std::move(waiting_.back());
    waiting_.pop_back();
    ++running_;
    lock.unlock();
    try {
      job();
      lock.lock();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
    }
    --running_;
  }
}

}  // namespace qubic
