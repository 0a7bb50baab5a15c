#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "search/solve/proof_table.h"
#include "search/solver.h"
#include "tests/support/paths.h"

namespace qubic {
namespace {

TEST(SolverThreads, AgreeWithTheLabelsInALargeAndInACrowdedTable) {
  const auto alone =
      *Solver::Create({.hash_bytes = 1 << 20, .use_book = false});
  for (const size_t bytes : {size_t{1} << 15, size_t{16} << 20}) {
    const auto shared =
        *Solver::Create({.hash_bytes = bytes, .threads = 3, .use_book = false});
    int solved = 0;
    for (const auto& [position, label] : test::Suite("early")) {
      alone->Clear();
      const Solution single = alone->Solve(position, {.nodes = 3000});
      // Easier positions are over before the threads start.
      if (!single.value.settled() || single.nodes < 800) continue;
      const Solution solution = shared->Solve(position);
      ASSERT_EQ(ValueName(solution.value), label);
      ASSERT_EQ(-alone->Solve(position.After(solution.move)).value,
                solution.value);
      if (++solved == 8) break;
    }
    EXPECT_EQ(solved, 8);
  }
}

TEST(SolverThreads, StopFromAnotherThreadGivesUnknown) {
  const auto solver =
      *Solver::Create({.hash_bytes = 1 << 20, .threads = 2, .use_book = false});
  std::atomic<bool> stop = false;
  std::thread stopper([&] {
    while (solver->total_nodes() < 8000) std::this_thread::yield();
    stop = true;
  });
  // This position needs over a million nodes.
  const Solution solution = solver->Solve(Position().After(1), {.stop = &stop});
  stopper.join();
  EXPECT_FALSE(solution.value.settled());
}

TEST(ProofTableThreads, NoReaderSeesATornEntry) {
  const auto table = *ProofTable::Create(4096);
  table->set_shared(true);
  std::atomic<int> torn = 0;
  std::atomic<int> hits = 0;
  const auto fight = [&](uint64_t first) {
    for (uint64_t i = first; i < 60000; i += 2) {
      // Every field follows from the key, and all keys share one bucket and
      // tag.
      const uint64_t key = i % 23;
      ProofState state = ProofState::Unexpanded();
      state.zone = {key, ~key};
      table->Store({key, key << 8, true}, 7, state);
      const uint64_t wanted = i * 7 % 23;
      if (!table->Find({wanted, wanted << 8, true}, 7, state)) continue;
      ++hits;
      if (state.zone.cells != wanted || state.zone.counter_cells != ~wanted)
        ++torn;
    }
  };
  std::thread rival(fight, 1);
  fight(0);
  rival.join();
  EXPECT_GT(hits, 1000);
  EXPECT_EQ(torn, 0);
}

}  // namespace
}  // namespace qubic
