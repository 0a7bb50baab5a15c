// Passes reports on, and repeats the last one while a long step runs.
#pragma once

#include <chrono>
#include <functional>
#include <future>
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

  void Publish(SearchReport report) {
    last_ = std::move(report);
    Send();
  }

  // For between steps that are short.
  void RepeatIfDue() {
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

 private:
  void Send() {
    sent_at_ = Clock::now();
    refresh_(last_);
    listener_(last_);
  }

  Listener listener_;
  Refresher refresh_;
  Clock::duration period_;
  Clock::time_point sent_at_;
  SearchReport last_;
};

}  // namespace qubic
