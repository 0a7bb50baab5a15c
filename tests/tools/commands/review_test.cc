// `qubic review`, and its verdicts.
#include <string>
#include <vector>

#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"
#include "tools/commands/review/verdicts.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Review, FindsMissedWinsMissedBlocksAndTheMoveThatLost) {
  // Random moves from a drawn position.
  const std::string game =
      "start "
      "O-XO-XXO--OX--XO/----OXXX--O---XO/----XOO--XX----X/X-OXO-O--OX-X-OO O\n";
  Game played = ParseGameFile(game, "").value().game;
  Random random(11);
  while (!played.position().finished()) {
    ASSERT_TRUE(played.Play(AnyOf(played.position().empty(), random)).ok());
  }
  const RunResult result =
      RunQubic({"review", "-", "--time", "1000"}, ToGameFile(played));
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr("missed a win at "), HasSubstr("missed a block at "),
            HasSubstr("The move that lost: "), Not(HasSubstr("unknown"))));
}

TEST(Review, SaysWhatItDidNotSettle) {
  EXPECT_THAT(
      RunQubic({"review", "-", "--time", "0", "--no-book", "--json"}, "001\n")
          .out,
      HasSubstr(R"("losing_move":null,"lost_after":null,"unsettled":2})"));
  EXPECT_EQ(RunQubic({"review", SourcePath("positions/board.txt")}).exit_status,
            1);
}

review::Finding TrueFinding(const Position& position) {
  const auto value = static_cast<Value>(Minimax(position));
  for (const Cell move : CellsOf(position.legal_moves())) {
    if (static_cast<Value>(-Minimax(position.After(move))) == value) {
      return {{value, value}, move};
    }
  }
  return {{value, value}, kNoCell};
}

// With some values hidden, every claim must still be true.
TEST(Review, ClaimsOnlyWhatMinimaxConfirms) {
  Random random(12);
  int mistakes = 0;
  int losing_moves = 0;
  for (int i = 0; i < 60; ++i) {
    Game game(i % 2 == 0 ? RandomPosition(random, 56)
                         : RandomQuietPosition(random, 56));
    std::vector<review::Finding> findings;
    while (true) {
      findings.push_back(random() % 4 == 0 ? review::Finding()
                                           : TrueFinding(game.position()));
      if (game.position().finished()) break;
      ASSERT_TRUE(game.Play(AnyOf(game.position().empty(), random)).ok());
    }
    const review::Review review = review::Judge(game, findings);
    for (size_t n = 0; n < review.moves.size(); ++n) {
      const review::MoveVerdict& verdict = review.moves[n];
      const Position position = game.PositionAfter(n);
      const auto before = static_cast<Value>(Minimax(position));
      const auto after =
          static_cast<Value>(-Minimax(position.After(verdict.move)));
      EXPECT_TRUE(verdict.before.at_least <= before &&
                  before <= verdict.before.at_most);
      EXPECT_TRUE(verdict.after.at_least <= after &&
                  after <= verdict.after.at_most);
      EXPECT_TRUE(!verdict.mistake() || after < before);
      if (verdict.better != kNoCell) {
        ++mistakes;
        EXPECT_GT(-Minimax(position.After(verdict.better)),
                  static_cast<int>(after));
      }
      if (review.losing_move_known && review.won_after == n + 1) {
        ++losing_moves;
        EXPECT_EQ(after, Value::kLoss);
        EXPECT_EQ(review.winner, Opponent(verdict.player));
      }
    }
  }
  EXPECT_GT(mistakes, 20);
  EXPECT_GT(losing_moves, 3);
}

TEST(Review, GoesOnAfterAFileWithNoMoves) {
  const std::string game =
      std::string("start ") + kExampleFen + "\nO 020 X 300\n";
  const RunResult result = RunQubic({"review", Example("board"), "-"}, game);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("board.txt: error: there are no moves"));
  EXPECT_EQ(result.out, "==> " + Example("board") +
                            " <==\n\n==> <stdin> <==\n" +
                            Output({"review", "-"}, game));
}

}  // namespace
}  // namespace qubic::test
