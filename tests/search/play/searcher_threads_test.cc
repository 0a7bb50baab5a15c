// The facade and its table, from several threads.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <future>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "search/alpha_beta/score_table.h"
#include "search/move_solver.h"
#include "search/searcher.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

Position WinAtOnce() { return test::Played("000 100 001 101 002 102"); }

class SearcherThreadsTest : public testing::Test {
 protected:
  SearcherThreadsTest() {
    EXPECT_TRUE(searcher_.SetOptions({.hash_megabytes = 2, .threads = 3}).ok());
  }

  // Returns once `depth` has been reported.
  void StartAndReach(const Position& position, const SearchLimits& limits,
                     int depth) {
    std::future<void> reached = reached_.get_future();
    searcher_.Start(position, limits,
                    {[this, depth](const SearchReport& report) {
                       if (report.depth >= depth && !told_.exchange(true)) {
                         reached_.set_value();
                       }
                     },
                     [this](const SearchReport& report) {
                       last_ = report;
                       ++finishes_;
                     }});
    reached.wait();
  }

  std::promise<void> reached_;
  std::atomic<bool> told_ = false;
  std::atomic<int> finishes_ = 0;
  SearchReport last_;
  Searcher searcher_;
};

TEST_F(SearcherThreadsTest, StopEndsAnEndlessSearch) {
  SearchLimits limits;
  limits.infinite = true;
  StartAndReach(test::Unsettled(), limits, 4);
  EXPECT_EQ(finishes_, 0);
  searcher_.Stop();
  searcher_.Wait();
  EXPECT_EQ(finishes_, 1);
  EXPECT_TRUE(last_.stopped);
  EXPECT_GE(last_.depth, 4);
}

TEST_F(SearcherThreadsTest, ACallbackMayStopTheSearch) {
  const SearchReport report = searcher_.Search(
      test::Unsettled(), {},
      {[this](const SearchReport&) { searcher_.Stop(); }, nullptr});
  EXPECT_TRUE(report.stopped);
  EXPECT_EQ(report.depth, 1);
}

TEST_F(SearcherThreadsTest, StopRightAfterStartIsNotLost) {
  for (int round = 0; round < 20; ++round) {
    Cell move = kNoCell;
    SearchLimits limits;
    limits.solve = round % 2 == 0;
    searcher_.Start(test::Unsettled(), limits,
                    {nullptr, [&](const SearchReport& report) {
                       move = report.best_move();
                     }});
    searcher_.Stop();
    searcher_.Wait();
    EXPECT_NE(move, kNoCell);
  }
}

TEST_F(SearcherThreadsTest, StopWhenIdleDoesNothing) {
  searcher_.Stop();
  searcher_.PonderHit();
  SearchLimits limits;
  limits.depth = 3;
  EXPECT_EQ(searcher_.Search(test::Unsettled(), limits).depth, 3);
}

TEST_F(SearcherThreadsTest, InfiniteHoldsASolvedResultUntilStop) {
  SearchLimits limits;
  limits.infinite = true;
  StartAndReach(WinAtOnce(), limits, 1);
  searcher_.PonderHit();
  // Gives a wrong finish the chance to show; the test passes without the wait.
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_EQ(finishes_, 0);
  searcher_.Stop();
  searcher_.Wait();
  EXPECT_EQ(last_.score, Score::WinWithin(1));
}

TEST_F(SearcherThreadsTest, TheClockStartsAtPonderHit) {
  SearchLimits limits;
  limits.ponder = true;
  limits.move_time = Milliseconds(0);
  StartAndReach(test::Unsettled(), limits, 4);
  EXPECT_EQ(finishes_, 0);
  searcher_.PonderHit();
  searcher_.Wait();
  EXPECT_EQ(finishes_, 1);
  EXPECT_FALSE(last_.stopped);
}

TEST_F(SearcherThreadsTest, ThreadsProveOnlyWhatIsTrue) {
  SearchLimits limits;
  limits.depth = 7;
  const std::vector<ListedPosition> suite = test::Suite("end");
  int proofs = 0;
  for (size_t index = 0; index < 12; ++index) {
    const Score score = searcher_.Search(suite[index].position, limits).score;
    if (!score.proven()) continue;
    EXPECT_EQ(ValueName(score.value()), suite[index].label);
    ++proofs;
  }
  EXPECT_GT(proofs, 6);
}

struct Mode {
  const char* name;
  int multi_pv;
  void (*set)(SearchLimits&);
};

constexpr Mode kModes[] = {
    {"no limit", 1, [](SearchLimits&) {}},
    {"movetime", 1, [](SearchLimits& go) { go.move_time = Milliseconds(40); }},
    {"depth", 3, [](SearchLimits& go) { go.depth = 4; }},
    {"nodes", 1, [](SearchLimits& go) { go.nodes = 2000; }},
    {"mate", 1, [](SearchLimits& go) { go.mate_plies = 13; }},
    {"searchmoves", 2,
     [](SearchLimits& go) {
       go.moves = 0xffff'ffff;
       go.depth = 4;
     }},
    {"every move", kCellCount,
     [](SearchLimits& go) { go.move_time = Milliseconds(40); }},
    {"solve", kCellCount, [](SearchLimits& go) { go.solve = true; }},
    {"distance", 1, [](SearchLimits& go) { go.solve = go.distance = true; }},
    {"every distance", kCellCount,
     [](SearchLimits& go) { go.solve = go.distance = true; }}};

// In a won or lost position the solver narrows distances while the alpha-beta
// sorts the moves on another thread. No move may get another's bounds.
TEST_F(SearcherThreadsTest, EveryModeProvesOnlyWhatIsTrueOfWinsLossesAndDraws) {
  const auto solver =
      *Solver::Create({.hash_bytes = 4 << 20, .use_book = false});
  std::set<std::string> values;
  for (const auto& [position, label] : test::Suite("middle")) {
    if (values.contains(label.substr(0, 3))) continue;
    MoveSolver truth(*solver, position);
    truth.Measure({.nodes = 3000});
    const Solution whole = truth.solution();
    if (whole.nodes >= 3000 ||
        (whole.value.decisive() && whole.distance.at_least < 7))
      continue;
    values.insert(label.substr(0, 3));
    for (const Mode& mode : kModes) {
      SCOPED_TRACE(label + ", " + mode.name);
      ASSERT_TRUE(searcher_
                      .SetOptions({.hash_megabytes = 2,
                                   .threads = 3,
                                   .multi_pv = mode.multi_pv})
                      .ok());
      searcher_.Clear();
      SearchLimits limits;
      mode.set(limits);
      for (const Variation& line :
           searcher_.Search(position, limits).variations) {
        const Distance exact = truth.distance(line.move());
        EXPECT_TRUE(
            line.score.value().Allows(truth.value(line.move()).at_least));
        EXPECT_EQ(line.distance & exact, exact);
        if (limits.distance) {
          EXPECT_EQ(line.distance, exact);
        }
      }
    }
  }
  EXPECT_EQ(values.size(), 3);
}

// Long enough for the later turns to be run on another thread.
TEST(SearcherCallbacks, RunOnTheSearchingThreadAndChangeNoResult) {
  SearchLimits limits;
  limits.nodes = 40'000;
  const std::thread::id caller = std::this_thread::get_id();
  const auto check = [&](const SearchReport&) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
  };
  const SearchReport watched =
      Searcher().Search(test::Unsettled(), limits, {check, check});
  const SearchReport alone = Searcher().Search(test::Unsettled(), limits);
  EXPECT_EQ(watched.nodes, alone.nodes);
  EXPECT_EQ(watched.score, alone.score);
  EXPECT_EQ(watched.variations.front().pv, alone.variations.front().pv);
}

TEST(ScoreTableThreads, AReadNeverMixesTwoWrites) {
  const auto table = *ScoreTable::Create(1);  // One bucket for all.
  std::atomic<int> hits = 0;
  const auto hammer = [&](int first) {
    for (int round = 0; round < 30000; ++round) {
      // Positions share halves, so a mix of two is a third that is probed.
      const int key = (first + round) % 9;
      table->Store(key / 3, key % 3, {key, 0, 1, 1, 0, 0});
      for (int probed = 0; probed < 9; ++probed) {
        if (const auto entry = table->Probe(probed / 3, probed % 3)) {
          ASSERT_EQ(entry->score, probed);
          hits.fetch_add(1, std::memory_order_relaxed);
        }
      }
    }
  };
  std::thread other(hammer, 4);
  hammer(0);
  other.join();
  EXPECT_GT(hits, 0);
}

}  // namespace
}  // namespace qubic
