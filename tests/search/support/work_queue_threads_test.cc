// WorkQueue: who gets the threads. BatchSolver's tests have order and stopping.
#include <atomic>
#include <bit>
#include <new>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "search/support/helper_threads.h"
#include "search/support/work_queue.h"

namespace qubic {
namespace {

TEST(SpareThreads, AreDealtOutEvenlyWithNoneLeftOver) {
  for (unsigned set = 1; set < 32; ++set) {
    std::vector<std::atomic<bool>> busy(5);
    for (int i = 0; i < 5; ++i) busy[i] = (set >> i & 1) != 0;
    for (int threads = 5; threads < 12; ++threads) {
      int dealt = 0;
      for (int i = 0; i < 5; ++i) {
        if (!busy[i]) continue;
        const int own = 1 + SpareThreadsFor(i, busy, threads);
        EXPECT_NEAR(own, 1.0 * threads / std::popcount(set), 0.99);
        dealt += own;
      }
      EXPECT_EQ(dealt, threads);
    }
  }
}

TEST(WorkQueue, JobsRunTogetherAndTheLastGetsEveryThread) {
  WorkQueue queue(3, 7, nullptr);
  std::atomic<int> begun = 0;
  std::vector<int> order;
  for (int i = 0; i < 3; ++i) {
    queue.Add([&, i](const WorkQueue::Worker& worker) {
      for (++begun; begun < 3;) std::this_thread::yield();
      while (i == 0 && worker.spare_threads() < 6) std::this_thread::yield();
      return [&, i] {
        order.push_back(i);
        return true;
      };
    });
  }
  EXPECT_TRUE(queue.Finish().ok());
  EXPECT_EQ(order, (std::vector{0, 1, 2}));
}

TEST(WorkQueue, OneWorkerIsTheCallerAndHasAllTheThreads) {
  WorkQueue queue(1, 4, nullptr);
  const std::thread::id caller = std::this_thread::get_id();
  bool delivered = false;
  queue.Add([&](const WorkQueue::Worker& worker) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_EQ(worker.spare_threads(), 3);
    return [&] { return delivered = true; };
  });
  EXPECT_TRUE(delivered);
}

TEST(WorkQueue, FailsIfAJobRunsOutOfMemory) {
  WorkQueue queue(2, 2, nullptr);
  queue.Add([](const WorkQueue::Worker&) -> WorkQueue::Delivery {
    throw std::bad_alloc();
  });
  queue.AddStep([] {
    ADD_FAILURE() << "delivered after a gap";
    return true;
  });
  EXPECT_EQ(queue.Finish().message(), "out of memory");
}

}  // namespace
}  // namespace qubic
