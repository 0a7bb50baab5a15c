// What a helper or its owner throws.
#include "search/support/helper_threads.h"

#include <atomic>
#include <new>
#include <thread>

#include "gtest/gtest.h"

namespace qubic {
namespace {

void Await(const std::atomic<bool>& flag) {
  while (!flag) std::this_thread::yield();
}

TEST(HelperThreads, PassesOnWhatAJobThrowsAndOnlyOnce) {
  HelperThreads helpers;
  for (const bool fails : {true, false}) {
    std::atomic<bool> began = false;
    const auto work = [&] {
      helpers.Start([&] {
        began = true;
        if (fails) throw std::bad_alloc();
      });
      Await(began);
    };
    if (fails) {
      EXPECT_THROW(helpers.During(work), std::bad_alloc);
    } else {
      EXPECT_NO_THROW(helpers.During(work));
    }
  }
}

TEST(HelperThreads, EndsTheJobsBeforeTheOwnersExceptionLeaves) {
  HelperThreads helpers;
  std::atomic<bool> began = false;
  bool ended = false;
  const auto work = [&] {
    helpers.Start([&] {
      began = true;
      Await(*helpers.stop());
      ended = true;
    });
    Await(began);
    throw std::bad_alloc();
  };
  EXPECT_THROW(helpers.During(work), std::bad_alloc);
  EXPECT_TRUE(ended);
}

}  // namespace
}  // namespace qubic
