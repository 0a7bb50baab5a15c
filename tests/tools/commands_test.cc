// analyze, replay, solve and the command line itself, through the real program.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tools/cli/command.h"
#include "tools/cli/files.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;

constexpr char kExampleFen[] =
    "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O";
constexpr char kBothWinFen[] =
    "XXXXOOOO--------/----------------/----------------/---------------- X";
// After 001: far too hard to settle during a test.
constexpr char kHardFen[] =
    "-X--------------/----------------/----------------/---------------- O";

std::string Example(const std::string& name) {
  return SourcePath("positions/" + name + ".txt");
}

// The stdout of a command that succeeds with nothing on stderr.
std::string Output(const std::vector<std::string>& arguments,
                   const std::string& input = "") {
  const RunResult result = RunQubic(arguments, input);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.err, "");
  return result.out;
}

TEST(CommandLine, EverySubcommandHasHelpWithAnExample) {
  for (const cli::Registration* command : cli::RegisteredCommands()) {
    std::vector<std::string> words = absl::StrSplit(command->info.name, ' ');
    words.emplace_back("--help");
    EXPECT_THAT(Output(words), HasSubstr("Example:\n")) << command->info.name;
  }
}

TEST(CommandLine, TheVersionNamesTheProcessorPath) {
  EXPECT_THAT(
      RunProgram({"env", "QUBIC_CPU=portable", Qubic()[0], "--version"}).out,
      MatchesRegex("qubic [0-9.]+ \\(portable\\)\n"));
}

TEST(CommandLine, WrongUsageExitsWith2) {
  const std::string board = Example("board");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{
           {"frobnicate"},
           {"analyze"},
           {"analyze", board},
           {"analyze", "win"},
           {"analyze", board, "luck"},
           {"analyze", board, "win", "more"},
           {"analyze", board, "win", "--fen", kExampleFen},
           {"analyze", board, "best", "--time", "-1"},
           {"analyze", board, "best", "--time", "nan"},
           {"solve", "--threads", "0"},
           {"solve", "--hash", "1.5"},
           {"replay", board, "--colour"},
           {"play", "--side", "Z"},
           {"play", "-"}}) {
    const RunResult result = RunQubic(arguments);
    EXPECT_EQ(result.exit_status, 2) << testing::PrintToString(arguments);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err,
                AllOf(StartsWith("qubic: error: "), HasSubstr("--help")));
  }
}

TEST(CommandLine, NamesAnUnknownSubcommand) {
  EXPECT_THAT(RunQubic({"analyse", "a", "b"}).err,
              HasSubstr("no subcommand 'analyse'"));
}

TEST(CommandLine, LostOutputIsAFailure) {
  const RunResult result =
      RunProgram({"sh", "-c", R"("$0" replay "$1" >/dev/full)", Qubic()[0],
                  Example("board")});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write to stdout"));
}

TEST(CommandLine, ColourNeedsATerminalAndYieldsToNoColor) {
  const auto on_terminal = [](const char* no_color) {
    return RunProgram({"env", "TERM=xterm", no_color, "script", "-qec",
                       "'" + Qubic()[0] + "' analyze moves --fen '" +
                           kExampleFen + "'",
                       "/dev/null"})
        .out;
  };
  EXPECT_THAT(on_terminal("NO_COLOR="), HasSubstr("\033[31mL"));
  EXPECT_THAT(on_terminal("NO_COLOR=1"), HasSubstr("XOLL XLLL"));
}

TEST(AtomicWrite, ReplacesThroughALinkAndLeavesNothingElse) {
  const TempDir dir;
  const std::string path = dir.Write("file", "old");
  std::filesystem::create_symlink(path, dir.Path("link"));
  EXPECT_TRUE(cli::WriteFileAtomically(dir.Path("link"), "new").ok());
  EXPECT_EQ(Contents(path), "new");
  EXPECT_FALSE(cli::WriteFileAtomically(dir.Path("no/file"), "new").ok());
  EXPECT_FALSE(cli::WriteFileAtomically(dir.path(), "new").ok());
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}),
            2);
}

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

// Sends Ctrl-C once the program is ready for it.
RunResult InterruptedRun(const std::vector<std::string>& arguments) {
  Process process(Qubic(arguments));
  const std::string status =
      "/proc/" + std::to_string(process.pid()) + "/status";
  const auto catches_interrupt = [&] {
    const std::string text = Contents(status);
    const uint64_t caught =
        std::stoull(text.substr(text.find("SigCgt:") + 7), nullptr, 16);
    return (caught >> (SIGINT - 1) & 1) != 0 ||
           text.find("(zombie)") != std::string::npos;
  };
  while (!catches_interrupt()) usleep(1000);
  process.Signal(SIGINT);
  return process.Finish();
}

TEST(Interrupt, PrintsWhatIsKnown) {
  const TempDir dir;
  const struct {
    std::vector<std::string> arguments;
    const char* output;
  } cases[] = {
      {{"analyze", "solve", "--fen", kHardFen, "--no-book"}, "Value: unknown"},
      {{"analyze", "moves", "--fen", kHardFen, "--no-book"}, "? unknown ("},
      {{"solve", "--fen", kHardFen, "--no-book"}, "unknown\t-\t"},
      {{"review", dir.Write("game", "001\n"), "--time", "1000", "--no-book"},
       "Not settled: 2 of 2"}};
  for (const auto& [arguments, output] : cases) {
    const RunResult result = InterruptedRun(arguments);
    EXPECT_EQ(result.exit_status, 130);
    EXPECT_THAT(result.out, HasSubstr(output));
  }
}

TEST(Replay, DrawsTheExampleGame) {
  const std::string empty =
      "    .   .   .   .\n"
      "   .   .   .   .\n"
      "  .   .   .   .\n"
      " .   .   .   .\n\n";
  const std::string with_o =
      "    .   .   .   .\n"
      "   .   o   .   .\n"
      "  .   .   .   .\n"
      " .   .   .   .\n\n";
  const std::string with_x =
      "    .   .   .   .\n"
      "   .   .   .   .\n"
      "  .   .   .   .\n"
      " x   .   .   .\n\n";
  const std::string last =
      with_o + empty + with_x + empty + "Unfinished: X to move.\n";
  EXPECT_EQ(Output({"replay", "-", "--final"}, "2 3 0\n0 1 1\n"), last);
  EXPECT_EQ(Output({"replay", "-"}, "2 3 0\n0 1 1\n"),
            empty + empty + empty + empty + "X moves to 2 3 0\n\n" + empty +
                empty + with_x + empty + "O moves to 0 1 1\n\n" + last);
}

TEST(Replay, EndsEachShippedGameWithItsResult) {
  const struct {
    const char* game;
    const char* result;
    char capital;
    int capitals;
  } cases[] = {{"games/x-wins", "X wins.", 'X', 5},
               {"games/o-wins", "O wins.", 'O', 5},
               {"games/last-move-wins", "O wins.", 'O', 5},
               {"games/draw", "Draw.", 'X', 0}};
  for (const auto& [game, result, capital, capitals] : cases) {
    const std::string text = Output({"replay", Example(game), "--final"});
    EXPECT_EQ(Lines(text).back(), result);
    EXPECT_EQ(std::count(text.begin(), text.end(), capital), capitals);
  }
}

TEST(Replay, WarnsOfIgnoredMovesAndStillSucceeds) {
  const RunResult result =
      RunQubic({"replay", Example("games/ignored-moves"), "--json"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(
      Lines(result.err),
      ElementsAre(HasSubstr(":3:1: warning: "), HasSubstr(":4:1: warning: "),
                  HasSubstr(":7:1: warning: "), HasSubstr(":12:1: warning: ")));
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr(R"("result":"x_wins")"),
            HasSubstr(R"("moves":["000","100","111","101","222","102","333"],)"
                      R"("line":["000","111","222","333"])")));
}

TEST(Solve, PrintsALineForEachPositionInOrder) {
  const std::string line = std::string(kExampleFen) + " further words\r\n";
  const RunResult result = RunQubic(
      {"solve"}, "# comment\n\n" + line + "nonsense\n" + kBothWinFen + "\n" +
                     ToNotation(Played("000 100 001 101 002 102 003")) + "\n" +
                     ToNotation(Played("000 100 001 101 002 102")));
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(
      Lines(result.out),
      ElementsAre(MatchesRegex("loss\t[0-3]{3}\t[0-9]+\t[0-9]+\\.[0-9]{6}"),
                  "error", "error", StartsWith("loss\t-\t"),
                  StartsWith("win\t003\t")));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(StartsWith("<stdin>:4:1: error: "),
                          StartsWith("<stdin>:5:1: error: both")));
}

TEST(Solve, IsUnknownWhenTimeRunsOut) {
  EXPECT_THAT(Output({"solve", "--time", "0.001", "--no-book"}, kHardFen),
              StartsWith("unknown\t-\t"));
  EXPECT_THAT(
      Output({"solve", "--time", "0", "--no-book", "--json"}, kHardFen),
      HasSubstr(
          R"("value":"unknown","at_least":"loss","at_most":"win","move":null)"));
}

TEST(Solve, AnswersAsLinesArriveAndForgetsEachPosition) {
  Process solver(Qubic({"solve", "--hash", "4"}));
  const std::vector<ListedPosition> suite = Suite("end");
  for (size_t i = 0; i < 10; ++i) {
    std::vector<std::string> answers[2];
    for (std::vector<std::string>& fields : answers) {
      solver.Send(ToNotation(suite[i].position));
      fields = absl::StrSplit(solver.ReadLine().value_or(""), '\t');
      fields.pop_back();  // The time.
    }
    EXPECT_EQ(answers[0].at(0), suite[i].label);
    EXPECT_EQ(answers[0], answers[1]);
  }
  EXPECT_EQ(solver.Finish().exit_status, 0);
}

}  // namespace
}  // namespace qubic::test
