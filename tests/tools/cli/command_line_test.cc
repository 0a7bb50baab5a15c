// What all subcommands share, through the real program.

#include "tools/cli/command_line.h"

#include <csignal>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tests/tools/cli/signals.h"
#include "tests/tools/examples.h"
#include "tools/cli/command.h"
#include "tools/cli/program.h"

namespace qubic::test {
namespace {

using test::MatchesRegex;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(CommandLine, EverySubcommandHasHelpWithAnExample) {
  for (const auto& [name, command] : cli::RegisteredCommands()) {
    std::vector<std::string> words = absl::StrSplit(command->info.name, ' ');
    words.emplace_back("--help");
    EXPECT_THAT(Output(words), AllOf(HasSubstr(command->info.summary),
                                     HasSubstr("Example:\n")))
        << name;
  }
}

TEST(CommandLine, HelpAndTheManPageGroupEverySubcommandByPurpose) {
  const std::string help = Output({"--help"});
  const std::string man = Output({"manual", "man"});
  size_t in_help = 0;
  size_t in_man = 0;
  const cli::Parsers parsers(cli::kProgram, nullptr);
  EXPECT_EQ(parsers.shown.size(), cli::RegisteredCommands().size() - 1);
  for (const auto& [info, parser] : parsers.shown) {
    const std::string name = info.name;
    if (name.find(' ') != std::string::npos) continue;
    const std::string heading = parser->get_group();
    ASSERT_NE(heading, "") << name;
    in_help = help.find("\n  " + name + " ", in_help);
    ASSERT_NE(in_help, std::string::npos) << name;
    EXPECT_EQ(help.find(heading), help.rfind("\n\n", in_help) + 2) << name;
    in_man = man.find(".SS \"qubic " + name, in_man);
    ASSERT_NE(in_man, std::string::npos) << name;
    EXPECT_THAT(
        man.substr(man.rfind(".SH", in_man)),
        StartsWith(".SH SUBCOMMANDS TO " + absl::AsciiStrToUpper(heading)));
  }
  EXPECT_GT(help.find("Maintain Qubic:"), help.find("\n  jobs "));
  EXPECT_THAT(help, Not(HasSubstr("\n  manual ")));
  EXPECT_THAT(Output({"jobs", "--help"}), HasSubstr("Subcommands:\n  list "));
}

TEST(CommandLine, TheVersionNamesTheProcessorPath) {
  const ScopedVariable path("QUBIC_CPU", "portable");
  EXPECT_THAT(Output({"--version"}),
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
           {"solve", "--hash", ""},
           {"positions", "--seed", "-1"},
           {"positions", "--seed", "0x10"},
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

TEST(CommandLine, ALeadingZeroDoesNotMakeANumberOctal) {
  EXPECT_EQ(Lines(Output({"positions", "--count", "010"})).size(), 10);
}

TEST(CommandLine, AnEmptyTextCountsAsGiven) {
  EXPECT_THAT(Output({"replay", "--moves", "", "--json"}),
              HasSubstr(R"("moves":[])"));
}

TEST(CommandLine, HelpGivesValuesChoicesAndDefaults) {
  EXPECT_THAT(
      Output({"play", "--help"}),
      AllOf(HasSubstr("--side SIDE "), HasSubstr(": X, O, both\n"),
            HasSubstr("--threads N "), HasSubstr(": auto (default: auto)\n")));
}

TEST(CommandLine, NamesAnUnknownSubcommand) {
  EXPECT_THAT(RunQubic({"analyse", "a", "b"}).err,
              HasSubstr("no subcommand 'analyse'; did you mean 'analyze'?"));
  EXPECT_THAT(RunQubic({"jobs", "spilt"}).err, HasSubstr("mean 'split'?"));
  EXPECT_THAT(RunQubic({"help", "slove"}).err, HasSubstr("mean 'solve'?"));
  EXPECT_THAT(RunQubic({"zzz"}).err, testing::Not(HasSubstr("did you mean")));
}

TEST(CommandLine, TakesHelpAsAWord) {
  EXPECT_EQ(Output({"help"}), Output({"--help"}));
  EXPECT_EQ(Output({"help", "jobs", "split"}),
            Output({"jobs", "split", "--help"}));
}

TEST(CommandLine, BlamesTheWordThatIsNoAction) {
  const std::string board = SourcePath("positions/board.txt");
  EXPECT_EQ(Output({"analyze", "fork", board}),
            Output({"analyze", "force", board}));
  for (const RunResult& result :
       {RunQubic({"analyze", "blokc", board}),
        RunQubic({"analyze", board, "blokc"}),
        RunQubic({"analyze", "blokc", "missing.txt"})}) {
    EXPECT_THAT(result.err, HasSubstr("not 'blokc'; did you mean 'block'?"));
    EXPECT_EQ(result.exit_status, 2);
  }
  EXPECT_THAT(RunQubic({"analyze", "zzz", board}).err, HasSubstr("not 'zzz'"));
}

TEST(CommandLine, LostOutputIsAFailure) {
  RequireLinux("/dev/full");
  const RunResult result =
      RunProgram({"sh", "-c", R"("$0" replay "$1" >/dev/full)", Qubic()[0],
                  Example("board")});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write to stdout"));
}

TEST(CommandLine, ColourNeedsATerminalAndYieldsToNoColor) {
  RequireLinux("util-linux's script");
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

TEST(CommandLine, ABoardWithNoResultIsNamed) {
  const std::string fen =
      "XXXX------------/OOOO------------/----------------/---------------- X";
  for (const char* action : {"best", "solve", "moves"}) {
    EXPECT_THAT(RunQubic({"analyze", action, "--fen", fen}).err,
                HasSubstr("<fen>: error: both sides have a line"));
  }
}

TEST(CommandLine, AFolderOfJobsNeedsAName) {
  for (const char* command : {"list", "merge"}) {
    EXPECT_EQ(RunQubic({"jobs", command, ""}).err,
              "qubic: error: the folder's name is empty\n");
  }
}

// Sends Ctrl-C once the program is ready for it.
RunResult InterruptedRun(const std::vector<std::string>& arguments) {
  Process process(Qubic(arguments));
  WaitUntilCatches(process, SIGINT);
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
      {{"openings", "--count", "100000"}, "# qubic openings"},
      {{"review", dir.Write("game", "001\n"), "--time", "1000", "--no-book"},
       "Not settled: 2 of 2"}};
  for (const auto& [arguments, output] : cases) {
    const RunResult result = InterruptedRun(arguments);
    EXPECT_EQ(result.exit_status, 130);
    EXPECT_THAT(result.out, HasSubstr(output));
  }
}

}  // namespace
}  // namespace qubic::test
