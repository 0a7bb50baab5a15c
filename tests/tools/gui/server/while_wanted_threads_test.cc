#include <atomic>
#include <string>

#include "gtest/gtest.h"
#include "search/solver.h"
#include "tools/gui/server/while_wanted.h"

namespace qubic::gui {
namespace {

TEST(SearchWhileWanted, StopsASearchThatNobodyWaitsFor) {
  const auto solver =
      *Solver::Create({.hash_bytes = 1 << 22, .use_book = false});
  // Without the book, this is far more than a test has time for.
  const Search endless = [&](const std::atomic<bool>& stop) {
    const Solution found = solver->Measure({}, {.stop = &stop});
    return std::string(found.distance.exact() ? "finished" : "stopped");
  };
  EXPECT_EQ(
      SearchWhileWanted(endless, [&] { return solver->total_nodes() == 0; }),
      "stopped");
  EXPECT_GT(solver->total_nodes(), 0);
}

TEST(SearchWhileWanted, LetsAWantedSearchFinish) {
  std::atomic<bool> asked = false;
  const Search search = [&](const std::atomic<bool>& stop) {
    asked.wait(false);
    return std::string(stop ? "stopped" : "finished");
  };
  const auto wanted = [&] {
    asked = true;
    asked.notify_one();
    return true;
  };
  EXPECT_EQ(SearchWhileWanted(search, wanted), "finished");
}

}  // namespace
}  // namespace qubic::gui
