// The alpha-beta search and its parts, without the solver.
#include "search/alpha_beta/alpha_beta.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "search/alpha_beta/evaluation.h"
#include "search/analysis/best_line.h"
#include "search/sequence.h"
#include "search/support/cpu_path.h"
#include "search/teaching/quiet_games.h"
#include "tests/support/naive.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

// Plain minimax with no pruning: the tree score with best play on both sides.
class DistanceMinimax {
 public:
  int Score(const Position& position) {
    if (position.empty() == 0) return 0;
    if (CompletingCells(position.own(), position.other()) != 0) return WinAt(1);
    if (const auto known = scores_.find(position); known != scores_.end()) {
      return known->second;
    }
    int best = -kInfinity;
    for (const Cell move : CellsOf(position.empty())) {
      best = std::max(best, ScoreOf(position, move));
    }
    return scores_[position] = best;
  }

  int ScoreOf(const Position& position, Cell move) {
    const Position next = position.After(move);
    if (CompleteLine(next.other()) != 0) return WinAt(1);
    const int score = -Score(next);
    return score == 0 ? 0 : score + (score > 0 ? -1 : 1);
  }

 private:
  std::map<Position, int> scores_;
};

// Few empty cells, yet someone has a sequence to play or to prevent.
Position SharpLatePosition(test::Random& random, int marks) {
  while (true) {
    const Position position = test::RandomQuietPosition(random, marks);
    if (!AnySequence(position).empty() ||
        !AnySequence(position.AfterPass()).empty()) {
      return position;
    }
  }
}

class AlphaBetaTest : public testing::Test {
 protected:
  RootMoves Search(const Position& position, int depth, int wanted = 1) {
    search_.Begin(position);
    RootMoves root(position, position.empty(), wanted);
    for (int next = 1; next <= depth; ++next) {
      EXPECT_TRUE(search_.Deepen(root, {}));
    }
    return root;
  }

  // Small and never cleared, so that entries collide and outlive their search.
  std::unique_ptr<ScoreTable> table_ = *ScoreTable::Create(1 << 14);
  AlphaBeta search_{*table_};
};

TEST_F(AlphaBetaTest, ScoresAtFullDepthAreThoseOfPlainMinimax) {
  test::Random random(1);
  const auto worker = QUBIC_HOT(NewTreeSearch)(*table_);
  table_->BeginSearch(Budget().nodes);
  std::map<int, int> by_sign;
  for (int round = 0; round < 40; ++round) {
    const Position position = SharpLatePosition(random, 54);
    DistanceMinimax minimax;
    worker->SetRoot(position);
    for (const Cell move : CellsOf(position.empty())) {
      const int expected = minimax.ScoreOf(position, move);
      ASSERT_EQ(worker->SearchMove(move, kCellCount, {}, {}), expected)
          << testing::PrintToString(position) << ' ' << CellName(move);
      ++by_sign[std::clamp(expected, -1, 1)];
    }
  }
  for (const int sign : {-1, 0, 1}) EXPECT_GT(by_sign[sign], 10);
}

TEST_F(AlphaBetaTest, WhatTheSelectiveSearchProvesIsTrue) {
  test::Random random(2);
  int proofs = 0;
  for (int round = 0; round < 30; ++round) {
    const Position position = SharpLatePosition(random, 53);
    DistanceMinimax minimax;
    const RootMoves root =
        Search(position, 1 + round % 8, round % 2 == 0 ? 1 : kCellCount);
    for (const RootMove& move : root.moves()) {
      if (!move.plies) continue;
      const int truth = minimax.ScoreOf(position, move.cell);
      EXPECT_TRUE(move.value.Is(Value::kWin) ? IsWin(truth) : IsLoss(truth));
      EXPECT_LE(PliesOf(truth), *move.plies);
      ++proofs;
    }
  }
  EXPECT_GT(proofs, 100);
}

TEST_F(AlphaBetaTest, KeepsTheValueOfLatePositions) {
  test::Random random(3);
  for (int round = 0; round < 40; ++round) {
    const Position position = SharpLatePosition(random, 54);
    const Position next = position.After(Search(position, 12).best().cell);
    EXPECT_EQ(-test::Minimax(next), test::Minimax(position))
        << testing::PrintToString(position);
  }
}

TEST_F(AlphaBetaTest, SeesEveryForcedSequenceAtDepthOne) {
  test::Random random(4);
  int wins = 0;
  for (int round = 0; round < 60; ++round) {
    const Position position = test::RandomQuietPosition(random, 8 + round % 20);
    const ForcedSequence sequence = ShortestSequence(position);
    const RootMoves root = Search(position, 1);
    if (!sequence.empty()) {
      ++wins;
      EXPECT_LE(root.score().plies().value_or(kInfinity), sequence.size());
      EXPECT_TRUE(root.value().Is(Value::kWin));
    }
    for (const RootMove& move : root.moves()) {
      if (!sequence.empty() || move.value.settled()) continue;
      EXPECT_TRUE(AnySequence(position.After(move.cell)).empty());
    }
  }
  EXPECT_GT(wins, 10);
  EXPECT_LT(wins, 55);
}

TEST_F(AlphaBetaTest, ResumesWhereItsBudgetEnded) {
  const Position position = test::Played("000 111 333 122");
  search_.Begin(position);
  RootMoves root(position, position.empty(), 3);
  int turns = 0;
  for (int depth = 1; depth <= 4; ++depth) {
    for (uint64_t nodes = 50;; nodes += nodes / 2, ++turns) {
      const uint64_t before = search_.nodes();
      if (search_.Deepen(root, {.nodes = nodes})) break;
      EXPECT_EQ(search_.nodes() - before, nodes);
    }
  }
  EXPECT_GT(turns, 5);
  EXPECT_EQ(search_.depth(), 4);
  EXPECT_TRUE(search_.CaughtUp(root));
}

TEST_F(AlphaBetaTest, ProcessorPathsVisitTheSameNodes) {
  std::vector<std::vector<int64_t>> counts;
  for (const auto make : {portable::NewTreeSearch, QUBIC_HOT(NewTreeSearch)}) {
    const auto worker = make(*table_);
    table_->Clear();
    table_->BeginSearch(Budget().nodes);
    QuietGames games(5);
    counts.emplace_back();
    for (int marks = 3; marks < 30; marks += 5) {
      const Position position = games.Next(marks);
      worker->SetRoot(position);
      const Cell move = PlausibleMove(position);
      counts.back().push_back(
          worker->SearchMove(move, 4, {-kDecisive, kDecisive}, {}).value());
      counts.back().push_back(worker->nodes());
    }
  }
  EXPECT_EQ(counts.front(), counts.back());
}

int KindOfReach(Bitboard own, Bitboard other, Cell cell) {
  int singles = 0;
  int pairs = 0;
  for (const Bitboard line : kLines) {
    if (!Contains(line, cell) || (line & other) != 0) continue;
    singles += Count(line & own) == 1 ? 1 : 0;
    pairs += Count(line & own) == 2 ? 1 : 0;
  }
  return std::min(singles, Reach::kMostSingles) +
         (Reach::kMostSingles + 1) * std::min(pairs, Reach::kMostPairs);
}

int PatternAt(const Position& position, Cell cell) {
  return KindOfReach(position.own(), position.other(), cell) * Reach::kKinds +
         KindOfReach(position.other(), position.own(), cell);
}

// The lines with no mark on them that meet `cells`.
int BlankLines(const Position& position, Bitboard cells = kAllCells) {
  int count = 0;
  for (const Bitboard line : kLines) {
    if ((line & cells) != 0 && (line & ~position.empty()) == 0) ++count;
  }
  return count;
}

int ValueFromScratch(const Position& position) {
  int value =
      kValueWeights.constant + kValueWeights.blank_line * BlankLines(position);
  for (const Cell cell : CellsOf(position.empty())) {
    value += kValueWeights.pattern[PatternAt(position, cell)];
  }
  return std::clamp(value, -Score::kMaxEstimate, Score::kMaxEstimate);
}

TEST(Evaluation, AgreesWithCountingCellByCell) {
  test::Random random(6);
  for (int round = 0; round < 500; ++round) {
    const Position position = test::RandomQuietPosition(random, round % 50);
    const portable::Evaluation evaluation(
        portable::Stars::Of(position.own()),
        portable::Stars::Of(position.other()));
    ASSERT_EQ(evaluation.Value(), ValueFromScratch(position));
    for (const Cell move : CellsOf(position.empty())) {
      ASSERT_EQ(
          evaluation.Urgency(move),
          kUrgencyWeights.pattern[PatternAt(position, move)] +
              kUrgencyWeights.blank_line * BlankLines(position, Bit(move)));
    }
  }
}

ScoreEntry EntryOf(int score, uint32_t depth) {
  return {score, 0, depth, 1, 0, 0};
}

TEST(ScoreTable, AnswersOnlyForTheVeryPosition) {
  const auto table = *ScoreTable::Create(1);  // One bucket.
  EXPECT_FALSE(table->Probe(0, 0));
  table->Store(1, 2, EntryOf(LossAt(4), 5));
  EXPECT_EQ(table->Probe(1, 2).value_or(ScoreEntry{}).score, LossAt(4));
  EXPECT_FALSE(table->Probe(2, 1));
  EXPECT_FALSE(table->Probe(1, 6));
  table->Clear();
  EXPECT_FALSE(table->Probe(1, 2));
}

TEST(ScoreTable, EvictsTheShallowestEntry) {
  const auto table = *ScoreTable::Create(1);
  table->Store(1, 0, EntryOf(0, 9));
  table->Store(2, 0, EntryOf(0, 1));
  table->Store(3, 0, EntryOf(0, 5));
  EXPECT_EQ(table->PermilleFull(), 1000);
  table->Store(4, 0, EntryOf(0, 2));
  EXPECT_FALSE(table->Probe(2, 0));
  for (const Bitboard own : {1, 3, 4}) EXPECT_TRUE(table->Probe(own, 0));
}

TEST(ScoreTable, ALargeOneIsClearedToo) {
  const auto table = *ScoreTable::Create(size_t{32} << 20);
  table->BeginSearch(Budget().nodes);
  table->Store(1, 2, EntryOf(0, 5));
  table->Clear();
  table->BeginSearch(Budget().nodes);
  EXPECT_FALSE(table->Probe(1, 2));
}

}  // namespace
}  // namespace qubic
