// Passes reports on, and repeats the last one while a long step runs.
#ifndef QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_
#define QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "search/search_report.h"

namespace qubic {

class ProgressFeed {
 public:
  using Listener = std::function<void(const SearchReport&)>;
  // Brings a report's counts up to date, on any thread.
  using Refresher = std::function<void(SearchReport&)>;

  ProgressFeed(Listener listener, Refresher refresh)
      : listener_(std::move(listener)), refresh_(std::move(refresh)) {}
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

  // Costs a thread, so a search asks only once it has turned out long.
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
    refresh_(last_);
    listener_(last_);
  }

  void Repeat() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, std::chrono::seconds(1),
                           [this] { return closed_; })) {
      if (!last_.variations.empty()) Send();
    }
  }

  Listener listener_;
  Refresher refresh_;
  std::mutex mutex_;
  std::condition_variable wake_;
  SearchReport last_;
  bool closed_ = false;
  std::thread repeater_;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_PLAY_PROGRESS_FEED_H_
