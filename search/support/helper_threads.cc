#include "search/support/helper_threads.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "search/support/start_thread.h"

namespace qubic {

int SpareThreadsFor(size_t index, std::span<const std::atomic<bool>> busy,
                    int threads) {
  const auto own = busy.begin() + static_cast<ptrdiff_t>(index);
  const auto later = std::count(own + 1, busy.end(), true);
  const auto all = std::count(busy.begin(), own, true) + 1 + later;
  return std::max(static_cast<int>((threads + later) / all) - 1, 0);
}

HelperThreads::~HelperThreads() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  wake_.notify_all();
}

int HelperThreads::Muster(int wanted) {
  while (std::ssize(threads_) < wanted &&
         AddSpareThread(threads_, [this] { Serve(); })) {
  }
  return std::min(wanted, static_cast<int>(threads_.size()));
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

void HelperThreads::Await() {
  std::unique_lock lock(mutex_);
  waiting_.clear();
  job_ended_.wait(lock, [this] { return running_ == 0; });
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
    job_ended_.notify_one();
  }
}

}  // namespace qubic
