// `qubic analyze`, through the real program.

#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

namespace qubic::test {
namespace {

using test::MatchesRegex;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Analyze, StarsTheAnswersOnTheExampleBoard) {
  EXPECT_EQ(Output({"analyze", Example("board"), "win"}),
            "XO-- X--- X--- ----\n"
            "X--- ---- ---- ----\n"
            "---- -O-- ---- -O--\n"
            "XO-- ---- ---- ----\n");
  EXPECT_EQ(Output({"analyze", Example("board"), "block"}),
            "XO-- X--- X--- *---\n"
            "X--- ---- ---- ----\n"
            "*--- -O-- ---- -O--\n"
            "XO-- ---- ---- ----\n");
  const std::string force =
      "XO-- X--- X--- ----\n"
      "X--- ---- ---- ----\n"
      "-*-- -O-- ---- -O--\n"
      "XO-- ---- ---- ----\n";
  EXPECT_EQ(Output({"analyze", Example("board"), "force"}), force);
  EXPECT_EQ(Output({"analyze", "force", Example("board")}), force);
  EXPECT_EQ(Output({"analyze", "force", "--fen", kExampleFen}), force);
  EXPECT_EQ(Output({"analyze", "-", "force"}, Contents(Example("board"))),
            force);
  EXPECT_THAT(Output({"analyze", Example("board"), "sequence"}),
              EndsWith("O has no forced sequence; X threatens 020 and 300.\n"));
}

TEST(Analyze, BadInputExitsWith1AndPrintsNoBoard) {
  std::string board = Contents(Example("board"));
  std::replace(board.begin(), board.end(), 'O', '0');
  const RunResult result = RunQubic({"analyze", "-", "win"}, board);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, StartsWith("<stdin>:1:2: error: the digit '0'"));
  EXPECT_EQ(Output({"analyze", "-", "block", "--lenient"}, board),
            Output({"analyze", Example("board"), "block"}));
}

TEST(Analyze, AFinishedGameHasNoAnswers) {
  for (const char* action :
       {"win", "block", "force", "sequence", "best", "solve", "moves"}) {
    const RunResult result =
        RunQubic({"analyze", Example("games/x-wins"), action});
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_THAT(result.out, Not(HasSubstr("*")));
    EXPECT_THAT(result.err, HasSubstr("X has won"));
  }
  const RunResult win = RunQubic({"analyze", "win", "--fen", kBothWinFen});
  EXPECT_EQ(win.exit_status, 0);
  EXPECT_THAT(win.err, HasSubstr("both sides have a line"));
  EXPECT_EQ(RunQubic({"analyze", "solve", "--fen", kBothWinFen}).exit_status,
            1);
  EXPECT_EQ(RunQubic({"replay", "--fen", kBothWinFen}).exit_status, 1);
}

TEST(Analyze, PrintsJson) {
  EXPECT_EQ(Output({"analyze", Example("board"), "block", "--json"}),
            std::string(R"({"position":")") + kExampleFen +
                R"(","mover":"O","result":"unfinished","warnings":[],)"
                R"("action":"block","cells":["020","300"]})"
                "\n");
  EXPECT_THAT(
      Output({"analyze", Example("boards/sequence"), "sequence", "--json"}),
      HasSubstr(R"("length":5,)"));
  EXPECT_THAT(Output({"analyze", Example("boards/drawn"), "solve", "--json"}),
              HasSubstr(R"("value":"draw")"));
}

TEST(Analyze, ExplainsInWords) {
  EXPECT_THAT(Output({"analyze", Example("boards/fork"), "sequence"}),
              MatchesRegex(".*X wins by a forced sequence of 2 moves:\n"
                           "  1. X ... threatens ... and ...\n"
                           "  2. O ... blocks\n"
                           "  3. X ... completes a line\n"));
  EXPECT_THAT(Output({"analyze", Example("boards/win-at-once"), "best"}),
              AllOf(StartsWith("XXX* OO-O"), HasSubstr("Best move: 003\n")));
  EXPECT_THAT(Output({"analyze", Example("boards/quiet-win"), "solve"}),
              HasSubstr("Value: win for O"));
  EXPECT_THAT(Output({"analyze", "solve", "--fen", kHardFen, "--time", "0",
                      "--no-book"}),
              AllOf(HasSubstr("Value: unknown"), HasSubstr("Best guess")));
}

TEST(Analyze, MarksEveryMoveAsMinimaxDoes) {
  Random random(10);
  std::string marks_seen;
  for (int i = 0; i < 12; ++i) {
    const Position position = i % 2 == 0 ? RandomPosition(random, 55)
                                         : RandomQuietPosition(random, 55);
    const std::vector<std::string> rows =
        Lines(Output({"analyze", "moves", "--fen", ToNotation(position)}));
    for (const Cell move : CellsOf(position.empty())) {
      const char mark =
          rows.at(RowOf(move)).at(5 * LayerOf(move) + ColumnOf(move));
      EXPECT_EQ(mark, "WDL"[1 + Minimax(position.After(move))]);
      marks_seen += mark;
    }
  }
  EXPECT_THAT(marks_seen,
              AllOf(HasSubstr("W"), HasSubstr("D"), HasSubstr("L")));
}

TEST(Analyze, HeadsEachOfManyFilesWithItsName) {
  const std::string first = Example("board");
  const std::string second = Example("boards/fork");
  const std::string both =
      "==> " + first + " <==\n" + Output({"analyze", "force", first}) +
      "\n==> " + second + " <==\n" + Output({"analyze", "force", second});
  EXPECT_EQ(Output({"analyze", "force", first, second}), both);
  EXPECT_EQ(Output({"analyze", first, "--lenient", second, "force"}), both);
}

TEST(Analyze, NamesTheFileThatHasNoValue) {
  const RunResult result = RunQubic(
      {"analyze", "solve", "-", Example("boards/win-at-once")}, kBothWinFen);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, StartsWith("<stdin>: error: both sides"));
  EXPECT_THAT(result.out, HasSubstr("Value: win for X"));
}

TEST(Analyze, StrictFailsOnAFinishedGame) {
  EXPECT_EQ(RunQubic({"analyze", "win", Example("games/x-wins"), "--strict"})
                .exit_status,
            1);
}

TEST(Analyze, TakesTheEmptyBoardByName) {
  const std::string empty =
      Output({"analyze", "win", "--json", "--fen", ToNotation({})});
  EXPECT_EQ(Output({"analyze", "win", "--json", "--fen", "startpos"}), empty);
  EXPECT_EQ(Output({"analyze", "win", "--json", "--moves", ""}), empty);
  EXPECT_THAT(Output({"solve", "--fen", "startpos"}), StartsWith("win\t"));
}

TEST(AnalyzeCheck, NamesMissedAndExtraStars) {
  std::vector<std::string> command = {
      "analyze", "force", Example("board"), "--check",
      SourcePath("tests/engine/inputs/answer.txt")};
  const RunResult result = RunQubic(command);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.out, "Missed stars: 021\nExtra stars: 123\n");
  command.emplace_back("--json");
  EXPECT_THAT(RunQubic(command).out,
              HasSubstr(R"("missed":["021"],"extra":["123"],"changed":[])"));
}

TEST(AnalyzeCheck, AcceptsTheRightRowsHoweverTheyWereSaved) {
  for (const char* action : {"win", "block", "force"}) {
    const std::string rows = Output({"analyze", action, Example("board")});
    for (const std::string& answer :
         {rows, rows + "O\n", "\xEF\xBB\xBF\n" + rows + "\n\n",
          absl::StrReplaceAll(rows, {{"\n", " \r\n"}}),
          absl::StrReplaceAll(rows, {{" ", ""}})}) {
      EXPECT_EQ(
          Output({"analyze", action, Example("board"), "--check", "-"}, answer),
          "The answer is right.\n");
    }
  }
}

TEST(AnalyzeCheck, NamesChangedCellsAndMalformedAnswers) {
  const std::string rows = Output({"analyze", "force", Example("board")});
  std::vector<std::string> command = {"analyze", "force", Example("board"),
                                      "--check", "-"};
  const auto fault = [&](const std::string& answer) {
    const RunResult result = RunQubic(command, answer);
    EXPECT_EQ(result.exit_status, 1);
    return result.out + result.err;
  };
  EXPECT_EQ(fault("O-" + rows.substr(2)), "Changed cells: 000 001\n");
  EXPECT_EQ(fault("*" + rows.substr(1)),
            "Extra stars: 000\nChanged cells: 000\n");
  EXPECT_THAT(fault(""), HasSubstr("expected 4 rows, found 0"));
  EXPECT_THAT(fault(rows + rows), StartsWith("<stdin>:5:1: error: "));
  EXPECT_THAT(fault("Answer:\n" + rows), HasSubstr("--lenient"));
  command.emplace_back("--lenient");
  EXPECT_EQ(Output(command, "Answer:\n" + rows), "The answer is right.\n");
}

TEST(AnalyzeCheck, NeedsOneBoardAndOneRightAnswer) {
  for (const auto& [action, board] : {std::pair("best", Example("board")),
                                      {"win", SourcePath("positions/boards")},
                                      {"win", "-"}}) {
    EXPECT_EQ(RunQubic({"analyze", action, board, "--check", "-"}).exit_status,
              2);
  }
}

}  // namespace
}  // namespace qubic::test
