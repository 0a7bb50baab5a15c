// `qubic solve`, through the real program.

#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"
#include "tools/cli/searching.h"

namespace qubic::test {
namespace {

using test::MatchesRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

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

#ifdef __linux__
TEST(Solve, AutoThreadsAreTheCoresThatItMayUse) {
  cpu_set_t one{};
  std::thread([&] {
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(cli::CoreCount(), 1);
  }).join();
}
#endif

TEST(Solve, GivesTheValueOfEveryMoveAsTextAndAsJson) {
  const std::string fen =
      "XOOXOOXX-XXOOOXX/--OOOXOX--XO-XOO/OXOX-XOX-OXXOX-O/OXXX-XXOOOOXXXOO X";
  const std::string text =
      Output({"solve", "--moves", "--threads", "auto"}, fen);
  EXPECT_THAT(text, testing::StartsWith("win\t211\t"));
  EXPECT_THAT(text, testing::EndsWith("\tXOOXOOXXLXXOOOXX/LLOOOXOXLWXOLXOO/"
                                      "OXOXDXOXLOXXOXLO/OXXXLXXOOOOXXXOO\n"));
  EXPECT_THAT(
      Output({"solve", "--moves", "--json"}, fen),
      testing::AllOf(HasSubstr(R"("moves":[{"move":"010","value":"loss")"),
                     HasSubstr(R"({"move":"120","value":"draw")")));
  EXPECT_THAT(
      Output({"solve", "--moves", "--nodes", "1", "--no-book"}, kHardFen),
      HasSubstr("\t?X??????"));
  EXPECT_THAT(Output({"solve", "--moves", "--json"},
                     "XXXX------------/OOO-------------/----------------/"
                     "---------------- O"),
              testing::AllOf(HasSubstr(R"("value":"loss")"),
                             HasSubstr(R"("moves":[])")));
}

TEST(Solve, ANodeLimitRepeatsOnAnyNumberOfThreads) {
  const auto without_seconds = [](const char* threads) {
    const std::string line =
        Output({"solve", "--nodes", "3000", "--no-book", "--threads", threads},
               kHardFen);
    return line.substr(0, line.rfind('\t'));
  };
  EXPECT_THAT(without_seconds("1"),
              test::MatchesRegex("unknown\t-\t30[0-9][0-9]"));
  EXPECT_EQ(without_seconds("4"), without_seconds("1"));
  EXPECT_THAT(RunQubic({"solve", "--threads", "all"}).err,
              HasSubstr("from 1 to 256, or auto, not 'all'"));
}

TEST(Solve, LabelsAListAlikeOnAnyNumberOfThreads) {
  const std::string list =
      Output({"positions", "--count", "20"}) + "bad\n" +
      Output({"positions", "--count", "20", "--seed", "2"});
  const auto labels = [&](const char* threads) {
    std::vector<std::vector<std::string>> rows;
    const RunResult result = RunQubic(
        {"solve", "--moves", "--nodes", "500", "--threads", threads}, list);
    EXPECT_EQ(result.exit_status, 1);
    for (const std::string& line : Lines(result.out)) {
      rows.push_back(absl::StrSplit(line, '\t'));
      if (rows.back().size() > 3) rows.back()[3] = "seconds";
    }
    return rows;
  };
  const auto alone = labels("1");
  ASSERT_EQ(alone.size(), 41);
  EXPECT_THAT(alone[20], ElementsAre("error"));
  EXPECT_EQ(labels("3"), alone);
}

TEST(Solve, WorkersAnswerAsLinesArriveAndYieldToCtrlC) {
  Process solver(Qubic({"solve", "--moves", "--threads", "2", "--no-book"}));
  solver.Write(std::string(kExampleFen) + "\n" + kHardFen + "\n");
  EXPECT_THAT(solver.ReadLine().value_or(""), StartsWith("loss\t"));
  solver.Signal(SIGINT);
  EXPECT_EQ(solver.Finish().exit_status, 130);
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

TEST(Solve, ReadsATableAndItsOwnOutput) {
  EXPECT_THAT(
      Lines(Output({"solve", SourcePath("tests/engine/inputs/list.csv")})),
      ElementsAre(StartsWith("loss\t")));
  for (const char* flag : {"--with-position", "--json"}) {
    const std::string first = Output({"solve", "--moves", flag}, kExampleFen);
    EXPECT_THAT(Lines(Output({"solve", "--with-position"}, first)),
                ElementsAre(StartsWith(std::string(kExampleFen) + "\tloss\t")));
  }
  EXPECT_EQ(RunQubic({"solve", "--with-position"}, "bad").out, "-\terror\n");
}

TEST(Solve, PlaysMovesAfterAPositionButNoBareCells) {
  const std::string inputs = SourcePath("tests/engine/inputs/");
  EXPECT_THAT(Output({"solve", inputs + "moves-after.txt"}),
              StartsWith("loss\t"));
  const RunResult result = RunQubic({"solve", inputs + "cells-after.txt"});
  EXPECT_EQ(result.out, "error\n");
  EXPECT_EQ(result.exit_status, 1);
}

TEST(Solve, WarnsOfAListWithoutAPosition) {
  const RunResult result = RunQubic({"solve"}, "# nothing\n");
  EXPECT_EQ(result.err, "<stdin>: warning: the list has no position\n");
  EXPECT_EQ(result.exit_status, 0);
}

TEST(Solve, ReadsTheJsonOfTheOtherCommands) {
  const std::string list =
      Output({"positions", "--theme", "game", "--count", "4", "--json"}) +
      Output({"positions", "--theme", "sequence", "--count", "1", "--json"}) +
      Output({"replay", SourcePath("tests/stored/1.0/started-game.txt"),
              "--json"});
  const RunResult result = RunQubic({"solve"}, list);
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(Lines(result.out).size(), 6);
}

}  // namespace
}  // namespace qubic::test
