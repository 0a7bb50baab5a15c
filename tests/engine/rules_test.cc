#include <set>

#include "engine/game.h"
#include "engine/lines.h"
#include "engine/queries.h"
#include "engine/symmetry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Lines, AreThe76ThatWalkingFinds) {
  std::set<Bitboard> walked;
  for (const NaiveLine& line : NaiveLines()) {
    Bitboard cells = 0;
    for (const Point point : line) cells |= Bit(point.cell());
    walked.insert(cells);
  }
  EXPECT_EQ(walked.size(), 76);
  EXPECT_EQ(walked, std::set<Bitboard>(kLines.begin(), kLines.end()));
}

TEST(Lines, EachWinsForEitherSideFromEachOfItsCells) {
  for (const Bitboard line : kLines) {
    for (const Cell last : CellsOf(line)) {
      const Position x(line & ~Bit(last), 0, Player::kX);
      const Position o(0, line & ~Bit(last), Player::kO);
      EXPECT_EQ(WinningCells(x), Bit(last));
      EXPECT_EQ(BlockingCells(o.AfterPass()), Bit(last));
      EXPECT_EQ(x.outcome(), Outcome::kUnfinished);
      EXPECT_EQ(x.After(last).outcome(), Outcome::kXWins);
      EXPECT_EQ(o.After(last).outcome(), Outcome::kOWins);
    }
  }
}

TEST(Queries, AnswerTheExampleBoard) {
  const Position board = Fen(
      "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O");
  EXPECT_EQ(WinningCells(board), 0);
  EXPECT_EQ(BlockingCells(board), Cells("020 300"));
  EXPECT_EQ(ForcingCells(board), Cells("021"));
}

TEST(Queries, ASingleThreatIsNoForce) {
  EXPECT_EQ(ForcingCells(Played("000 333 001 332")), 0);
}

TEST(Queries, TwoLinesThroughOneCellAreOneThreat) {
  const Position board(Cells("001 002 003 010 020"), Cells("012"), Player::kX);
  EXPECT_EQ(WinningCells(board), Cells("000"));
  EXPECT_FALSE(Contains(ForcingCells(board), CellAt(0, 0, 0)));
  // After 030, lines 000-003 and 000-030 both lack only 000.
  EXPECT_FALSE(Contains(ForcingCells(board), CellAt(0, 3, 0)));
}

TEST(Queries, AgreeWithTheArrayModel) {
  Random random(1);
  int forces = 0;
  for (int i = 0; i < 600; ++i) {
    const Position position =
        i % 2 == 0 ? RandomBoard(random) : RandomPosition(random, i % 45);
    SCOPED_TRACE(testing::PrintToString(position));
    const NaiveBoard model(position);
    ASSERT_EQ(position.finished(), model.Finished());
    ASSERT_EQ(WinningCells(position), model.Wins());
    ASSERT_EQ(BlockingCells(position), model.Blocks());
    ASSERT_EQ(ForcingCells(position), model.Forces());
    forces += model.Forces() != 0 ? 1 : 0;
  }
  EXPECT_GT(forces, 100);
}

TEST(Queries, CommuteWithEverySymmetry) {
  Random random(2);
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    const Position position = RandomPosition(random, 12 + symmetry % 16);
    const Position image = MapPosition(symmetry, position);
    const NaiveBoard model(image);
    EXPECT_EQ(MapCells(symmetry, WinningCells(position)), model.Wins());
    EXPECT_EQ(MapCells(symmetry, BlockingCells(position)), model.Blocks());
    EXPECT_EQ(MapCells(symmetry, ForcingCells(position)), model.Forces());
  }
}

TEST(Game, FollowsTheArrayModelOnRandomMoves) {
  Random random(3);
  for (int i = 0; i < 50; ++i) {
    Game game;
    NaiveBoard model(game.position());
    for (int attempt = 0; attempt < 120; ++attempt) {
      const Cell cell = AnyOf(kAllCells, random);
      const Point point{LayerOf(cell), RowOf(cell), ColumnOf(cell)};
      const bool legal = !model.Finished() && model.At(point) == '-';
      ASSERT_EQ(game.Play(CellName(cell)).ok(), legal);
      if (legal) model = model.After(point);
      ASSERT_EQ(Letter(game.position().mover()), model.mover());
      ASSERT_EQ(game.position().outcome() == Outcome::kXWins,
                model.HasLine('X'));
      ASSERT_EQ(game.position().outcome() == Outcome::kOWins,
                model.HasLine('O'));
    }
  }
}

TEST(Game, UndoesToTheStartAndNoFurther) {
  const Position start = Played("000");
  Game game(start);
  ASSERT_TRUE(game.Play("111").ok());
  EXPECT_THAT(game.moves(), ElementsAre(CellAt(1, 1, 1)));
  EXPECT_TRUE(game.Undo());
  EXPECT_FALSE(game.Undo());
  EXPECT_EQ(game.position(), start);
}

TEST(Game, SaysWhyItRefusesAMove) {
  Game game(Played("000"));
  const auto refusal = [&](const char* move) {
    return std::string(game.Play(move).message());
  };
  for (const char* move :
       {"4 0 0", "-1 2 2", "297", "1 1 100000000000000000000000000000",
        "4294967296 0 0"}) {
    EXPECT_THAT(refusal(move), HasSubstr("off the board")) << move;
  }
  for (const char* move :
       {"", "12", "-303", "0011", "1 2", "1 2 3 0", "1.5 2 3", "a b c", "1-2-3",
        "111 222", "000 001 002", "000 001 2"}) {
    EXPECT_THAT(refusal(move), HasSubstr("not a move")) << move;
  }
  EXPECT_EQ(refusal("000"), "000 is already taken by X");
  EXPECT_FALSE(game.Play(kNoCell).ok());
  EXPECT_FALSE(game.Play(kCellCount).ok());
  EXPECT_EQ(game, Game(Played("000")));

  game = Game(Played("000 100 001 101 002 102 003"));
  EXPECT_EQ(refusal("103"), "103 comes after the end of the game: X has won");
}

}  // namespace
}  // namespace qubic::test
