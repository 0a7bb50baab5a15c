#include "search/analysis/root_moves.h"

#include <gtest/gtest.h>

#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/score_table.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

TEST(RootMoves, SuggestingATwinSuggestsTheMoveThatStandsForIt) {
  const Position position = test::Played("000");
  for (const Cell guess : CellsOf(position.empty())) {
    RootMoves root(position, position.empty(), 1);
    root.Suggest(guess);
    root.Rank();
    EXPECT_TRUE(root.best().suggested);
    EXPECT_EQ(Canonical(position.After(root.best().cell)).position,
              Canonical(position.After(guess)).position);
  }
}

TEST(RootMoves, AMovePromotedLateShowsItsOwnScoreAndDepth) {
  const Position position = test::Played("001 132 213");
  const auto table = *ScoreTable::Create(1 << 20);
  AlphaBeta search(*table);
  search.Begin(position);
  RootMoves root(position, position.empty(), 1);
  ASSERT_TRUE(search.Deepen(root, {}));
  const RootMove worst = root.moves().back();
  while (search.depth() < 3) ASSERT_TRUE(search.Deepen(root, {}));
  EXPECT_EQ(root.Variations().front().depth, 3);

  root.Suggest(worst.cell);
  root.Rank();
  const Variation promoted = root.Variations().front();
  EXPECT_EQ(promoted.move(), worst.cell);
  EXPECT_EQ(promoted.score, worst.score());
  EXPECT_EQ(promoted.depth, 1);

  ASSERT_TRUE(search.Deepen(root, {}));
  EXPECT_EQ(root.Variations().front().depth, 3);
}

}  // namespace
}  // namespace qubic
