#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "search/play/progress_feed.h"

namespace qubic {
namespace {

SearchReport AnyReport() {
  SearchReport report;
  report.variations.push_back({Score(), {0}});
  return report;
}

TEST(ProgressFeed, RepeatsOnTheCallersThreadWhileAStepRuns) {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<uint64_t> heard = 0;
  ProgressFeed feed(
      [&](const SearchReport& report) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_EQ(report.nodes, ++heard);
      },
      [](SearchReport& report) { ++report.nodes; },
      std::chrono::milliseconds(1));
  feed.Publish(AnyReport());
  feed.RelayDuring([&] {
    while (heard < 4) std::this_thread::yield();
  });
  EXPECT_GE(heard, 4);
}

TEST(ProgressFeed, RelaysEveryReportInOrderToTheCallersThread) {
  const std::thread::id caller = std::this_thread::get_id();
  int heard = 0;
  ProgressFeed feed(
      [&](const SearchReport& report) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_EQ(report.depth, ++heard);
      },
      [](SearchReport&) {}, std::chrono::hours(1));
  feed.RelayDuring([&] {
    SearchReport report = AnyReport();
    while (++report.depth <= 100) feed.Publish(report);
  });
  EXPECT_EQ(heard, 100);
}

TEST(ProgressFeed, RepeatsNoSoonerThanItsPeriod) {
  int heard = 0;
  ProgressFeed feed([&](const SearchReport&) { ++heard; }, [](SearchReport&) {},
                    std::chrono::hours(1));
  feed.Publish(AnyReport());
  feed.SendWhatIsDue();
  feed.RelayDuring([] {});
  EXPECT_EQ(heard, 1);
}

}  // namespace
}  // namespace qubic
