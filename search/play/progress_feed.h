// Passes reports on, and repeats the last one while a long step runs.
#ifndef QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_
#define QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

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
  ProgressFeed(const ProgressFeed&) = delete;
  ProgressFeed& operator=(const ProgressFeed&) = delete;

  ~ProgressFeed() {
    {
      const std::lock_guard lock(mutex_);
      closed_ = true;
    }
    wake_.notify_all();
    if (repeater_.joinable()) repeater_.join();
  }

  void Publish(SearchReport report) {
    const std::lock_guard lock(mutex_);
    last_ = std::move(report);
    Send();
  }

  // For between steps that are short.
  void RepeatIfDue() {
    const std::lock_guard lock(mutex_);
    if (Clock::now() - sent_at_ >= period_ && !last_.variations.empty()) Send();
  }

  // Runs a step that may be long on another thread, if one can be had, so that
  // the listener is called on this one. Cutting the step short by the clock
  // instead would make a search unrepeatable.
  void RepeatDuring(const std::function<void()>& step) {
    if (!kHasThreads) return step();
    std::future<void> done =
        std::async(std::launch::async | std::launch::deferred, step);
    do {
      RepeatIfDue();
    } while (done.wait_for(period_ / 10) == std::future_status::timeout);
    done.get();
  }

  // Release 1.0's way, which calls the listener from a thread of its own.
  void KeepRepeating() {
    if (repeater_.joinable()) return;
    try {
      repeater_ = std::thread([this] { Repeat(); });
    } catch (const std::system_error&) {
      return;  // The search is no worse without.
    }
  }

 private:
  void Send() {
    sent_at_ = Clock::now();
    refresh_(last_);
    listener_(last_);
  }

  void Repeat() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, period_, [this] { return closed_; })) {
      if (!last_.variations.empty()) Send();
    }
  }

  Listener listener_;
  Refresher refresh_;
  Clock::duration period_;
  Clock::time_point sent_at_;
  std::mutex mutex_;
  std::condition_variable wake_;
  SearchReport last_;
  bool closed_ = false;
  std::thread repeater_;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_
