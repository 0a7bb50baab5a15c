// Passes reports on, and repeats the last one while a long step runs.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "search/budget.h"
#include "search/search_report.h"
#include "search/support/helper_threads.h"

namespace qubic {

class ProgressFeed {
 public:
  using Listener = std::function<void(const SearchReport&)>;
  // Brings a report's counts up to date, also while a step runs.
  using Refresher = std::function<void(SearchReport&)>;

  ProgressFeed(Listener listener, Refresher refresh,
               Clock::duration period = std::chrono::seconds(1))
      : listener_(std::move(listener)),
        refresh_(std::move(refresh)),
        period_(period) {}

  void Publish(SearchReport report) {
    {
      const std::lock_guard lock(mutex_);
      last_ = std::move(report);
      QueueLast();
    }
    SendWhatIsDue();
  }

  // The listener hears only from the thread that made the feed.
  void SendWhatIsDue() {
    if (std::this_thread::get_id() != owner_) return;
    std::unique_lock lock(mutex_);
    if (Clock::now() - queued_at_ >= period_ && !last_.variations.empty())
      QueueLast();
    const std::vector<SearchReport> due = std::exchange(queue_, {});
    lock.unlock();
    for (const SearchReport& report : due) listener_(report);
  }

  // Runs the `rest` of a search on another thread, if one can be had, so that
  // this one can report during long steps. Cutting those short by the clock
  // instead would make a search unrepeatable.
  void RelayDuring(const std::function<void()>& rest) {
    if (!kHasThreads) return rest();
    std::future<void> done =
        std::async(std::launch::async | std::launch::deferred, rest);
    while (done.wait_for(period_ / 50) == std::future_status::timeout)
      SendWhatIsDue();
    done.get();
    SendWhatIsDue();
  }

 private:
  void QueueLast() {
    queued_at_ = Clock::now();
    refresh_(last_);
    queue_.push_back(last_);
  }

  Listener listener_;
  Refresher refresh_;
  Clock::duration period_;
  const std::thread::id owner_ = std::this_thread::get_id();
  std::mutex mutex_;
  Clock::time_point queued_at_;
  SearchReport last_;
  std::vector<SearchReport> queue_;
};

}  // namespace qubic
