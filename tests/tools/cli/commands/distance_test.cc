// --distance and jobs with a horizon, through the real programs.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

namespace qubic::test {
namespace {

using test::ContainsRegex;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

std::string QuietWinPath() {
  return SourcePath("positions/boards/quiet-win.txt");
}
constexpr char kLossIn13[] =
    "OX-O--------O--X/----------------/-X--------------/O--X--------XO-X O";
// Its value takes under 100 nodes, and its distance far more.
constexpr char kWinIn16[] =
    "------------X---/-----X----O-----/------O---------/--XX--------O--- O";

// The moves that last 13 are 200, 201 and 210.
TEST(DistanceFlag, SolveKeepsBoundsApartFromExactDistances) {
  EXPECT_THAT(
      Output({"solve", "--distance"}, kLossIn13),
      AllOf(ContainsRegex("loss\t(200|201|210)\t"), EndsWith("\tin 13\n")));
  EXPECT_THAT(
      Output({"solve", "--distance", "--json"}, kLossIn13),
      ContainsRegex(
          R"re("distance":13,"distance_at_least":13,"within":13,"move":"(200|201|210)")re"));
  EXPECT_THAT(
      Output({"solve", "--distance", "--no-book", "--nodes", "200"}, kWinIn16),
      EndsWith(" or more\n"));
  EXPECT_THAT(
      Output({"solve", "--distance", "--no-book", "--nodes", "200", "--json"},
             kWinIn16),
      ContainsRegex(
          R"("distance":null,"distance_at_least":[1-9],"within":null)"));
  EXPECT_THAT(
      Output({"solve", "--distance", "--json"},
             ToNotation(Suite("end")[0].position)),
      HasSubstr(R"("distance":null,"distance_at_least":null,"within":null)"));
  EXPECT_THAT(Output({"solve", "--json"}, kLossIn13),
              Not(HasSubstr("distance")));
  EXPECT_THAT(
      Output({"solve", "--distance", "--moves", "--json"}, kLossIn13),
      HasSubstr(
          R"({"move":"120","value":"loss","at_least":"loss","at_most":"loss","distance":10,)"));
}

// A line of a suite ends with its distance.
TEST(DistanceFlag, SolveAgreesWithASampleOfTheSuitesLabels) {
  for (const char* name : {"end", "middle", "early", "opening"}) {
    std::vector<std::string> sample;
    std::string input;
    int count = 0;
    for (const std::string& line : Lines(Contents(
             SourcePath(absl::StrCat("positions/suites/", name, ".txt"))))) {
      if (line[0] == '#' || line.find(" in ") == std::string::npos ||
          count++ % 10 != 0)
        continue;
      sample.push_back(line);
      input += line + '\n';
    }
    const std::vector<std::string> answers =
        Lines(Output({"solve", "--distance", "--nodes", "4000"}, input));
    ASSERT_EQ(answers.size(), sample.size());
    int exact = 0;
    for (size_t i = 0; i < sample.size(); ++i) {
      const std::string length = answers[i].substr(answers[i].rfind('\t') + 1);
      if (length == "-" || length.size() > 5) continue;
      ++exact;
      EXPECT_THAT(sample[i], EndsWith(" " + length));
    }
    EXPECT_GE(exact, 3) << name;
  }
}

TEST(DistanceFlag, AnalyzeGivesItForThePositionAndEachMove) {
  EXPECT_THAT(Output({"analyze", "solve", QuietWinPath(), "--distance"}),
              HasSubstr("O wins in 11)\nBest move: 320\n"));
  EXPECT_THAT(
      Output(
          {"analyze", "moves", QuietWinPath(), "--distance", "--threads", "2"}),
      AllOf(HasSubstr("W win in 11 (1): 320\nD draw (6): "),
            HasSubstr("L loss in 13 (1): 123\nL loss in 11 (1): 022\n")));
  EXPECT_THAT(
      Output({"analyze", "moves", QuietWinPath(), "--distance", "--json"}),
      HasSubstr(
          R"({"move":"022","value":"loss","at_least":"loss","at_most":"loss","distance":11,"distance_at_least":11,"within":11,)"));
  EXPECT_EQ(
      RunQubic({"analyze", "win", QuietWinPath(), "--distance"}).exit_status,
      2);
}

TEST(DistanceFlag, ReviewNamesTheMovesThatLostTime) {
  EXPECT_THAT(Output({"review", SourcePath("positions/games/o-wins.txt"),
                      "--distance", "--nodes", "30000"}),
              AllOf(HasSubstr("020 is faster: it wins in 4 moves, and this "
                              "move needs 5 moves.\n"),
                    ContainsRegex("\n +9\\. [^\n]*wins at least as soon")));
  const std::string game = absl::StrCat("start ", kLossIn13, "\n120\n");
  EXPECT_THAT(Output({"review", "-", "--distance", "--nodes", "999999"}, game),
              ContainsRegex("(200|201|210) holds out longer: . then needs 13 "
                            "moves to win, rather than 10.\n"));
  EXPECT_THAT(
      Output({"review", "-", "--distance", "--nodes", "999999", "--json"},
             game),
      AllOf(
          HasSubstr(R"("kind":"shorter_loss")"),
          HasSubstr(R"("distance":10,"distance_at_least":10,"within":10}])")));
}

TEST(DistanceFlag, ProveWritesBothHalvesOrNothing) {
  const TempDir dir;
  const std::string proof = dir.Path("a.proof");
  EXPECT_EQ(Output({"prove", "--distance", "--fen", kLossIn13, "--out", proof}),
            absl::StrCat("loss in 13 ", kLossIn13, "\n"));
  EXPECT_THAT(
      Output({"verify", proof}),
      EndsWith(absl::StrCat("It is a loss in 13.\nloss ", kLossIn13, "\n")));
  EXPECT_THAT(Output({"verify", proof, "--json"}),
              HasSubstr(R"("distance":13,"within":13,)"));
  const std::string before = Contents(proof);
  const RunResult late =
      RunQubic({"prove", "--distance", "--time", "0", "--fen",
                ToNotation(Position()), "--out", proof});
  EXPECT_EQ(late.exit_status, 1);
  EXPECT_THAT(late.err, HasSubstr("out of time"));
  EXPECT_EQ(Contents(proof), before);
}

TEST(DistanceFlag, JobsSettleOneBound) {
  for (const auto& [within, claim] :
       {std::pair("10", "no-win-within-10"), {"11", "win-within-11"}}) {
    const TempDir dir;
    const std::string folder = dir.Path("jobs");
    std::string jobs = Output({"jobs", "split", QuietWinPath(), "--dir", folder,
                               "--within", within, "--depth", "2"});
    for (; !jobs.empty(); jobs = Output({"jobs", "list", folder})) {
      for (const std::string& job : Lines(jobs)) {
        ASSERT_THAT(Output({"jobs", "solve", job}), HasSubstr("-within-"));
      }
    }
    EXPECT_EQ(Output({"jobs", "merge", folder, "--out", dir.Path("a.proof")}),
              absl::StrCat(claim, "\n"));
    EXPECT_THAT(
        Output({"jobs", "merge", folder, "--json"}),
        HasSubstr(
            claim[0] == 'w'
                ? R"("value":"win")"
                : R"("value":"unknown","at_least":"loss","at_most":"win")"));
    EXPECT_THAT(
        Contents(dir.Path("a.proof")),
        testing::StartsWith(absl::StrCat("qubic-proof 3 ", claim, " ")));
    EXPECT_EQ(
        RunQubic({"verify", dir.Path("a.proof"), "--position", QuietWinPath()})
            .exit_status,
        0);
  }
}

}  // namespace
}  // namespace qubic::test
