// `qubic review`, through the real program.
#include <string>
#include <vector>

#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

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
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("could have completed a line."),
                    HasSubstr("did not block "),
                    HasSubstr(", lost the game. The better move is "),
                    Not(HasSubstr("unknown"))));
}

TEST(Review, SaysWhatItDidNotSettle) {
  EXPECT_THAT(
      RunQubic({"review", "-", "--time", "0", "--no-book", "--json"}, "001\n")
          .out,
      HasSubstr(R"("losing_move":null,"lost_after":null,"unsettled":2})"));
  EXPECT_EQ(RunQubic({"review", SourcePath("positions/board.txt")}).exit_status,
            1);
}

TEST(Review, GoesOnAfterAFileWithNoMoves) {
  const std::string game =
      std::string("start ") + kExampleFen + "\nO 020 X 300\n";
  const RunResult result = RunQubic({"review", Example("board"), "-"}, game);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("board.txt: error: there are no moves"));
  EXPECT_THAT(result.out,
              testing::StartsWith("==> " + Example("board") +
                                  " <==\n\n==> <stdin> <==\n" +
                                  Output({"review", "-"}, game) + "\nSummary"));
}

TEST(Review, SaysWhereAGameThatWasLostFromTheStartWasDecided) {
  const std::string game = SourcePath("positions/games/x-wins.txt");
  EXPECT_THAT(
      Output({"review", game, "--nodes", "100000"}),
      AllOf(HasSubstr("X now has a forced sequence that starts at 100 and wins "
                      "within 5 moves. "),
            HasSubstr("Then: X 100, O 133, X 130, "),
            HasSubstr("O was losing from the start, against best play. Fair"),
            HasSubstr("\nMove 10, O at 333, let in a forced sequence.")));
}

// X can win at 003, and O threatens 103.
constexpr char kRace[] =
    "start XXX-OOO---------/----------------/----------------/"
    "---------------- X\n";

TEST(Review, ALineHasTheLongestDefence) {
  EXPECT_THAT(Output({"review", SourcePath("positions/games/o-wins.txt"),
                      "--nodes", "100000"}),
              test::ContainsRegex(
                  "is 132, which blocks the threat and wins in 5 moves.\n"
                  " +Instead: X 132(, O ..., X ...){4}\n"));
}

TEST(Review, GivesWhatAMoveAllowsAndItsRefutationAsJson) {
  EXPECT_THAT(
      Output({"review", "-", "--json"}, std::string(kRace) + "333 103"),
      AllOf(HasSubstr(R"("mistake":true,"better":"003","allows":["103"],)"
                      R"("allows_known":true,"refutation":["103"],)"),
            HasSubstr(R"({"kind":"missed_block","text":"O can now )"
                      R"(complete a line at 103.","line":["333","103"]})"),
            HasSubstr(R"("allows":null,"allows_known":true,"refutation":null)"),
            Not(HasSubstr("summary"))));
}

TEST(Review, SumsUpManyGamesByPlayer) {
  const TempDir dir;
  const std::string race = kRace;
  dir.Write("1", "# X: Ann\n# O: \"Bo\"\n" + race + "333 103");
  dir.Write("2", "# X: \"Bo\"\n# O: Ann\n" + race + "333 222 003");
  dir.Write("3", race + "003");
  EXPECT_THAT(
      Lines(Output({"review", dir.path(), "--json"})).back(),
      AllOf(testing::StartsWith(R"({"summary":[{"player":"\"Bo\"","games":2,)"
                                R"("moves":3,"wins_thrown":1,"draws_thrown":0,)"
                                R"("won_positions":3,)"),
            HasSubstr(R"("Ann","games":2,"moves":2,"wins_thrown":2,)"),
            HasSubstr(R"("X","games":1,"moves":1,"wins_thrown":0,)")));
  EXPECT_THAT(Output({"review", dir.path()}),
              test::ContainsRegex("2 +2 +2 of 2 +0 of 0 +0  Ann\n"));
}

TEST(Review, SummaryIsAllThatIsPrintedOfOneGameOrMany) {
  const std::string games = SourcePath("positions/games");
  const auto review = [](std::vector<std::string> words) {
    words.insert(words.begin(), {"review", "--nodes", "300"});
    return RunQubic(words);
  };
  const std::string whole = review({games}).out;
  const RunResult summary = review({games, "missing", "--summary"});
  EXPECT_EQ(summary.out, whole.substr(whole.find("Summary by player")));
  EXPECT_EQ(summary.exit_status, 1);
  EXPECT_THAT(summary.err, HasSubstr("missing: error: "));
  EXPECT_EQ(review({games, "missing", "--summary", "--json"}).out,
            Lines(review({games, "--json"}).out).back() + "\n");
  const std::string one = games + "/o-wins.txt";
  EXPECT_THAT(review({one, "--summary", "--json"}).out,
              testing::StartsWith(
                  R"({"summary":[{"player":"O","games":1,"moves":14,)"));
  EXPECT_EQ(Lines(review({one, "--summary"}).out).size(), 4);
  EXPECT_EQ(review({"missing", "--summary", "--json"}).out, "");
}

}  // namespace
}  // namespace qubic::test
