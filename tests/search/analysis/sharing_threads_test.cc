// Threads that take different questions in one table, and threads that join a
// search which is running.
#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "search/batch_solver.h"
#include "search/move_solver.h"
#include "search/searcher.h"
#include "search/solve/dfpn.h"
#include "search/teaching/review.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

constexpr size_t kSharedTableBytes = size_t{8} << 20;

std::unique_ptr<Solver> SolverOn(int threads) {
  return *Solver::Create(
      {.hash_bytes = kSharedTableBytes, .threads = threads, .use_book = false});
}

// One that is past the nodes that it does alone.
std::unique_ptr<Solver> WarmSolverOn(int threads) {
  std::unique_ptr<Solver> solver = SolverOn(threads);
  solver->Solve(Unsettled(), {.nodes = Dfpn::kNodesAlone});
  EXPECT_EQ(solver->threads(), threads);
  return solver;
}

TEST(Sharing, AnEasyPositionIsSearchedAsByOneThread) {
  const auto one = SolverOn(1);
  const auto many = WarmSolverOn(4);
  const std::vector<ListedPosition> suite = Suite("early");
  for (size_t i = 0; i < suite.size(); i += 20) {
    one->Clear();
    many->Clear();
    const Budget easy{.nodes = Dfpn::kNodesAlone / 2};
    const Solution expected = one->Solve(suite[i].position, easy);
    const Solution found = many->Solve(suite[i].position, easy);
    EXPECT_EQ(found.nodes, expected.nodes);
    EXPECT_EQ(found.move, expected.move);
  }
}

TEST(Sharing, LanesGrowTheTableAndTheLastOneGetsEveryThread) {
  const auto solver = WarmSolverOn(3);
  const uint64_t before = solver->total_nodes();
  std::atomic<int> begun = 0;
  std::atomic<uint64_t> nodes = 0;
  solver->Split([&](Solver& lane) {
    const int number = begun++;
    while (begun < 3) std::this_thread::yield();
    nodes += lane.Solve(Position().After(number), {.nodes = 10'000}).nodes;
    if (number != 0) return;
    while (lane.threads() < 3) std::this_thread::yield();
    nodes += lane.Solve(Unsettled(), {.nodes = 2000}).nodes;
  });
  EXPECT_EQ(solver->total_nodes() - before, nodes);
  EXPECT_GT(nodes, 10'000);
}

TEST(Sharing, ARunningSearchTakesOnThreadsThatFallIdle) {
  const auto solver = SolverOn(1);
  int spare = 0;
  std::atomic<bool> stop = false;
  solver->set_spare_threads([&] {
    if (solver->total_nodes() > 2 * Dfpn::kNodesAlone) stop = spare++ > 8;
    return std::min(spare, 2);
  });
  EXPECT_FALSE(solver->Solve(Unsettled(), {.stop = &stop}).value.settled());
  EXPECT_TRUE(stop);
}

TEST(Sharing, EveryMoveHasTheValueAndDistanceThatOneThreadFinds) {
  const auto one = SolverOn(1);
  const auto many = WarmSolverOn(3);
  const std::vector<ListedPosition> suite = Suite("middle");
  int compared = 0;
  for (size_t i = 0; i < suite.size() && compared < 4; i += 7) {
    const Position& position = suite[i].position;
    MoveSolver expected(*one, position);
    expected.Measure({.nodes = 4000});
    const uint64_t nodes = expected.solution().nodes;
    if (nodes < 500 || nodes >= 4000) continue;
    ++compared;
    MoveSolver found(*many, position);
    found.Measure();
    for (const Cell move : CellsOf(position.legal_moves())) {
      EXPECT_EQ(found.value(move), expected.value(move));
      EXPECT_EQ(found.distance(move), expected.distance(move));
    }
  }
  EXPECT_EQ(compared, 4);
}

TEST(Sharing, AReviewHasTheVerdictsOfOneThread) {
  Random random(2);
  Game game(RandomQuietPosition(random, 24));
  while (!game.position().finished())
    ASSERT_TRUE(game.Play(First(game.position().empty())).ok());
  const auto unlimited = [] { return Budget(); };
  const review::Review expected =
      review::ReviewGame(*SolverOn(1), game, unlimited, true);
  const review::Review found =
      review::ReviewGame(*WarmSolverOn(3), game, unlimited, true);
  ASSERT_GT(found.moves.size(), 2);
  for (size_t i = 0; i < found.moves.size(); ++i) {
    EXPECT_EQ(found.moves[i].before, expected.moves[i].before);
    EXPECT_EQ(found.moves[i].distance_after, expected.moves[i].distance_after);
    EXPECT_EQ(found.moves[i].refutation.size(),
              expected.moves[i].refutation.size());
  }
}

TEST(Sharing, IdleWorkersHelpWithTheLastPositionOfAList) {
  std::atomic<bool> stop = false;
  const auto batch = *BatchSolver::Create(
      {.workers = 2,
       .solver = {.hash_bytes = kSharedTableBytes, .use_book = false},
       .every_move = true,
       .stop = &stop,
       .shared_threads = 3});
  std::vector<bool> settled;
  for (const Position& position : {Suite("end")[0].position, Unsettled()}) {
    batch->Add(position, [&](const SolvedPosition& solved) {
      settled.push_back(solved.solution.value.settled());
      return true;
    });
  }
  while (batch->total_nodes() < 4 * Dfpn::kNodesAlone)
    std::this_thread::yield();
  stop = true;
  EXPECT_TRUE(batch->Finish().ok());
  ASSERT_EQ(settled.size(), 2);
  EXPECT_FALSE(settled[1]);
}

// So much work is relayed from a thread of its own.
TEST(Sharing, ALongSearchWithSpareThreadsReportsToItsCaller) {
  for (const bool solve : {false, true}) {
    Searcher searcher;
    ASSERT_TRUE(searcher
                    .SetOptions({.hash_megabytes = 8,
                                 .multi_pv = 3,
                                 .spare_threads = [] { return 2; }})
                    .ok());
    const std::thread::id caller = std::this_thread::get_id();
    uint64_t nodes = 0;
    const auto hear = [&](const SearchReport& report) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      EXPECT_GE(report.nodes, std::exchange(nodes, report.nodes));
      if (nodes > 60'000) searcher.Stop();
    };
    SearchLimits limits;
    limits.solve = solve;
    EXPECT_TRUE(searcher.Search(Unsettled(), limits, {hear, hear}).stopped);
  }
}

TEST(Sharing, TheLowerLevelsRepeatOnAnyNumberOfThreads) {
  std::vector<uint64_t> nodes;
  for (const int threads : {1, 4}) {
    Searcher searcher;
    ASSERT_TRUE(searcher
                    .SetOptions({.hash_megabytes = 2,
                                 .threads = threads,
                                 .skill_level = 9,
                                 .seed = 5})
                    .ok());
    nodes.push_back(searcher.Search(Unsettled(), {}).nodes);
  }
  EXPECT_EQ(nodes[0], nodes[1]);
}

}  // namespace
}  // namespace qubic::test
