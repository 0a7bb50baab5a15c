// How the commands share their work among threads, through the real program.
#include <csignal>
#include <filesystem>
#include <iterator>
#include <regex>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tools/cli/searching.h"

namespace qubic::test {
namespace {

using ::testing::HasSubstr;
using CommandWords = std::vector<std::string>;

CommandWords OnThreads(CommandWords words, const std::string& threads) {
  words.insert(words.end(), {"--threads", threads});
  return words;
}

std::string WithoutTimes(const std::string& text) {
  return std::regex_replace(text, std::regex("[0-9]+\\.[0-9]+(e-[0-9]+)?"), "");
}

TEST(Cores, ManyFilesComeInOrderAsFromOneThread) {
  const std::string games = SourcePath("positions/games");
  const std::string board = SourcePath("positions/board.txt");
  for (const CommandWords& command :
       {CommandWords{"analyze", "moves", board, "missing", games},
        CommandWords{"analyze", "sequence", games, "missing", board, "--json"},
        CommandWords{"review", games, "missing", board, "--nodes", "300"}}) {
    const RunResult one = RunQubic(OnThreads(command, "1"));
    const RunResult many = RunQubic(OnThreads(command, "4"));
    EXPECT_EQ(many.exit_status, 1);
    EXPECT_EQ(WithoutTimes(many.out), WithoutTimes(one.out));
    EXPECT_EQ(many.err, one.err);
  }
}

TEST(Cores, ANodeLimitGivesTheSameOnAnyNumberOfThreads) {
  const CommandWords command = {"solve", "--no-book", "--nodes", "12000",
                                "--moves"};
  const std::string list = ToNotation(Played("000 111 222 033")) + "\n" +
                           ToNotation(Suite("early")[0].position) + "\n";
  EXPECT_EQ(WithoutTimes(RunQubic(OnThreads(command, "5"), list).out),
            WithoutTimes(RunQubic(OnThreads(command, "1"), list).out));
}

TEST(Cores, AnAnswerComesWhileALaterOneIsSoughtAndCtrlCEndsThat) {
  const TempDir folder;
  const std::string hard = folder.Write("hard.txt", "001\n");
  CommandWords command = {"analyze", "solve", "--json", "--no-book",
                          SourcePath("positions/board.txt")};
  command.insert(command.end(), 9, hard);
  Process process(Qubic(OnThreads(command, "3")));
  EXPECT_THAT(process.ReadLine().value_or(""), HasSubstr(R"("value":"loss")"));
  process.Signal(SIGINT);
  const RunResult rest = process.Finish();
  EXPECT_EQ(rest.exit_status, 130);
  EXPECT_LE(Lines(rest.out).size(), 3);
}

TEST(Cores, TheTablesOfAListStayWithinTwoGigabytes) {
  cli::SearchFlags flags;
  flags.threads = "256";
  EXPECT_EQ(flags.Workers(), 8);
  flags.nodes = 100;
  EXPECT_EQ(flags.Workers(), 255);
  flags.hash_given = true;
  EXPECT_EQ(flags.Workers(), 256);
  flags = {};
  flags.hash_megabytes = 4096;
  flags.hash_given = true;
  EXPECT_EQ(flags.Workers(), 1);
  EXPECT_THAT(RunQubic({"solve", "--threads", "9", "--nodes", "9000000"}).err,
              HasSubstr("only 8 of the 9 threads will search"));
}

#if defined(NDEBUG)  // Sanitizers have threads, and need more address space.
TEST(Cores, AQueryStartsNoThread) {
  RequireLinux("/proc");
  Process process(Qubic({"analyze", SourcePath("positions/board.txt"), "-",
                         "force", "--threads", "4"}));
  process.ReadUntil("==> <stdin>");
  const std::filesystem::directory_iterator threads(
      "/proc/" + std::to_string(process.pid()) + "/task");
  EXPECT_EQ(std::distance(begin(threads), end(threads)), 1);
}

RunResult RunUnder(const std::string& limits, const CommandWords& command,
                   const std::string& input = "") {
  CommandWords words = {"sh", "-c", limits + " && exec \"$@\"", "sh"};
  for (const std::string& word : Qubic(OnThreads(command, "4")))
    words.push_back(word);
  return RunProgram(words, input);
}

// A thread's stack would be larger than the whole process may be.
constexpr char kNoThreads[] = "ulimit -s 4000000 && ulimit -v 3900000";

TEST(Cores, EasyWorkAsksForNoThread) {
  RequireLinux("ulimit");
  const std::string board = SourcePath("positions/board.txt");
  for (const CommandWords& command :
       {CommandWords{"analyze", board, "force"},
        CommandWords{"prove", board, "--out", "-"},
        CommandWords{"solve", "--fen", ToNotation(Suite("end")[0].position)}}) {
    const RunResult result = RunUnder(kNoThreads, command);
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_EQ(result.err, "");
  }
}

TEST(Cores, OnATerminalWorkGoesOnWithoutAThreadForProgress) {
  RequireLinux("ulimit, and util-linux's script");
  const std::string command =
      std::string(kNoThreads) + " && '" + Qubic()[0] + "' solve --fen startpos";
  const RunResult result =
      RunProgram({"env", "TERM=xterm", "script", "-qec", command, "/dev/null"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.out, HasSubstr("no progress is shown"));
  EXPECT_THAT(result.out, HasSubstr("win\t"));
}

TEST(Cores, WorkGoesOnWithoutThreadsAndSaysSo) {
  RequireLinux("ulimit");
  const TempDir folder;
  const ListedPosition hard = Suite("hard")[1];
  const std::string fen = ToNotation(hard.position);
  const std::string file = folder.Write("hard.txt", fen);
  const std::string games = SourcePath("positions/games");
  for (const std::string limits :
       {kNoThreads, "ulimit -s 8192 && ulimit -v 330000"}) {
    for (const CommandWords& command :
         {CommandWords{"solve", file}, CommandWords{"analyze", "solve", file},
          CommandWords{"analyze", "solve", file, file},
          CommandWords{"prove", file, "--out", folder.Path("proof")},
          CommandWords{"review", games, "--nodes", "100"}}) {
      const RunResult result = RunUnder(limits, command);
      EXPECT_EQ(result.exit_status, 0) << command[0] << ": " << result.err;
      EXPECT_THAT(result.out, HasSubstr("draw")) << command[0];
      if (limits != kNoThreads) continue;
      EXPECT_THAT(result.err, HasSubstr("warning: short of memory"))
          << command[0];
    }
  }
}
#endif

}  // namespace
}  // namespace qubic::test
