// The guess at the best move of an unsettled position.
#include "search/lookahead/lookahead.h"

#include <gtest/gtest.h>

#include <memory>

#include "engine/formats/words.h"
#include "search/analysis/root_moves.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "search/support/cpu_path.h"
#include "search/teaching/quiet_games.h"
#include "tests/search/exhaustive.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

class LookaheadTest : public testing::Test {
 protected:
  Cell Favourite(const RootMoves& root, uint64_t nodes) {
    lookahead_->Begin();
    lookahead_->Search(root, {.nodes = nodes});
    return lookahead_->Favourite(root);
  }

  static RootMoves AllMoves(const Position& position) {
    return {position, position.empty(), 1};
  }

  std::unique_ptr<Lookahead> lookahead_ = QUBIC_HOT(NewLookahead)();
};

TEST_F(LookaheadTest, NearlyAlwaysKeepsTheValueWhereMostMovesLoseIt) {
  const auto judge = *Solver::Create({.hash_bytes = 4 << 20});
  QuietGames games(5);
  int kept = 0;
  for (int tried = 0; tried < 30;) {
    const Position position = games.Next(games.Between(24, 34));
    const auto value_of = [&](const Position& at) {
      return judge->Solve(at, {.nodes = 2000}).value;
    };
    const ValueRange value = value_of(position);
    if (!value.settled() || value.Is(Value::kLoss)) continue;
    if (-value_of(position.After(First(position.empty()))) == value) continue;
    ++tried;
    const Cell move = Favourite(AllMoves(position), 200);
    ASSERT_NE(move, kNoCell);
    kept += -judge->Solve(position.After(move)).value == value ? 1 : 0;
  }
  EXPECT_GE(kept, 28);
}

TEST_F(LookaheadTest, ChoosesOnlyAllowedMovesThatAreNotRefuted) {
  const Position position = test::Played("000 111");
  const Bitboard allowed = test::Cells("001 003 122");
  RootMoves root(position, allowed, 1);
  Bitboard chosen = 0;
  for (size_t round = 0; round < root.moves().size(); ++round) {
    const Cell move = Favourite(root, 50);
    ASSERT_NE(move, kNoCell);
    chosen |= Bit(move);
    for (RootMove& refuted : root.moves()) {
      if (refuted.cell == move) refuted.Learn({Value::kLoss, Value::kLoss});
    }
    EXPECT_NE(lookahead_->Favourite(root), move);
  }
  EXPECT_EQ(chosen, allowed);
  EXPECT_EQ(lookahead_->Favourite(root), kNoCell);
}

TEST_F(LookaheadTest, BlocksAThreatAndGivesUpOnTwo) {
  const Position threat = test::Played("000 123 001 231 002");
  EXPECT_EQ(Favourite(AllMoves(threat), 20), CellAt(0, 0, 3));
  const Position fork(test::Cells("000 001 002 010 020"),
                      test::Cells("123 231"), Player::kO);
  EXPECT_EQ(Favourite(AllMoves(fork), 20), kNoCell);
  EXPECT_TRUE(lookahead_->finished());
}

TEST_F(LookaheadTest, SearchesAnEndingToTheLastCellAndKeepsItsValue) {
  test::Random random(3);
  int where_it_matters = 0;
  for (int round = 0; round < 600; ++round) {
    const Position position =
        test::RandomQuietPosition(random, 52 + round % 12);
    const Cell move = Favourite(AllMoves(position), 1'000'000);
    ASSERT_TRUE(lookahead_->finished());
    const Value value = test::Exhaustive::ValueOf(position);
    // A forced sequence is found before the lookahead is asked.
    if (value == Value::kLoss || !AnySequence(position).empty()) continue;
    const auto keeps = [&](Cell cell) {
      return -test::Exhaustive::ValueOf(position.After(cell)) == value;
    };
    bool all_keep = true;
    for (const Cell cell : CellsOf(position.empty())) all_keep &= keeps(cell);
    if (all_keep) continue;
    ++where_it_matters;
    ASSERT_NE(move, kNoCell);
    ASSERT_TRUE(keeps(move)) << testing::PrintToString(position);
  }
  EXPECT_GT(where_it_matters, 20);
}

TEST_F(LookaheadTest, KeepsToItsBudgetAndStopsWhenItsMemoryIsFull) {
  const RootMoves root = AllMoves(test::Played("001"));
  Favourite(root, 100);
  EXPECT_EQ(lookahead_->nodes(), 100);
  EXPECT_FALSE(lookahead_->finished());
  lookahead_->Search(root, {});
  EXPECT_TRUE(lookahead_->finished());
  EXPECT_NE(lookahead_->Favourite(root), kNoCell);
}

TEST(SuggestedMove, OutranksEstimatesButNotTheMoveThatSecuresTheValue) {
  RootMoves root(test::Played("000 111"), test::Cells("001 003"), 1);
  const Cell drawing = root.moves()[0].cell;
  const Cell doubtful = root.moves()[1].cell;
  root.moves()[0].estimate = 100;
  root.Suggest(doubtful);
  root.Rank();
  EXPECT_EQ(root.best().cell, doubtful);
  root.Learn({Value::kDraw, Value::kDraw}, drawing);
  root.Rank();
  EXPECT_EQ(root.best().cell, drawing);
}

TEST(SuggestedMove, LeadsSeveralLinesWithoutPuttingTheirScoresOutOfOrder) {
  RootMoves root(test::Played("000 111"), test::Cells("001 003 122"), 3);
  for (int i = 0; i < 3; ++i) root.moves()[i].estimate = 100 - 100 * i;
  const Cell guess = root.moves()[2].cell;
  root.Suggest(guess);
  root.Rank();
  const std::vector<Variation> lines = root.Variations();
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0].move(), guess);
  EXPECT_EQ(lines[0].score, Score::Estimate(100));
  EXPECT_EQ(lines[1].score, Score::Estimate(100));
  EXPECT_EQ(lines[2].score, Score::Estimate(0));
}

}  // namespace
}  // namespace qubic
