// `qubic grade`, with engines good, bad and broken.
#include <chrono>
#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/faulty_engine.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"
#include "tools/cli/commands/grade/results.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

RunResult Grade(const std::string& engine, std::vector<std::string> more) {
  more.insert(more.begin(), {"grade", "--engine", engine});
  return RunQubic(more);
}

int Kept(const nlohmann::json& group) {
  return group["won"]["kept"].get<int>() + group["drawn"]["kept"].get<int>();
}

TEST(Grade, APerfectPlayerKeepsEveryValue) {
  const auto grade = nlohmann::json::parse(
      Grade(ProgramPath("qubic"),
            {"--nodes", "1000000", "--timeout", "200", "--positions", "6",
             "--games", "0", "--json"})
          .out);
  EXPECT_EQ(Kept(grade), 6);
  for (const auto& theme : grade["themes"]) EXPECT_EQ(Kept(theme), 1);
  EXPECT_TRUE(grade["mistakes"].empty());
  EXPECT_TRUE(grade["level"].is_null());
  EXPECT_EQ(grade["complete"], true);
}

TEST(Grade, EachMistakeOfABadPlayerIsOneToTheSolver) {
  const std::vector<std::string> arguments = {
      "--positions", "6", "--games", "0", "--timeout", "200", "--json"};
  const std::string out = Grade(Faulty(), arguments).out;
  const auto grade = nlohmann::json::parse(out);
  EXPECT_GE(grade["mistakes"].size(), 3);
  EXPECT_EQ(Kept(grade) + grade["mistakes"].size(), 6);
  for (const auto& mistake : grade["mistakes"]) {
    const std::string fen = mistake["position"];
    const auto truth = nlohmann::json::parse(
        Output({"solve", "--moves", "--json", "--fen=" + fen}));
    EXPECT_EQ(truth["value"], mistake["before"]["value"]);
    for (const auto& move : truth["moves"]) {
      if (move["move"] == mistake["move"]) {
        EXPECT_EQ(move["value"], mistake["after"]["value"]);
        EXPECT_NE(move["value"], truth["value"]);
      } else if (move["move"] == mistake["better"]) {
        EXPECT_EQ(move["value"], truth["value"]);
      }
    }
  }
  EXPECT_EQ(Grade(Faulty(), arguments).out, out);
}

TEST(Grade, PlaysEachLevelAndSavesTheGamesForReview) {
  const TempDir dir;
  const RunResult result =
      Grade(Faulty(), {"--positions", "0", "--games", "4", "--timeout", "200",
                       "--out", dir.path()});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.out, AllOf(HasSubstr("Grade of Faulty\n"),
                                test::ContainsRegex(" 10 +0 +0 +4 +0%\n"),
                                test::ContainsRegex("Level: -?0\\.. \\+/- ")));
  EXPECT_THAT(
      Output({"review", dir.Path("level-03"), "--nodes", "10", "--json"}),
      AllOf(HasSubstr(R"({"player":"Faulty","games":4,)"),
            HasSubstr(R"({"player":"Level 3","games":4,)")));
  EXPECT_THAT(Contents(dir.Path("level-10/match.json")),
              HasSubstr("OwnBook=false"));
}

TEST(Grade, GoesOnAfterACrash) {
  const TempDir dir;
  const RunResult result =
      Grade(Faulty("crash " + dir.path()),
            {"--positions", "3", "--games", "0", "--timeout", "200"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.err, HasSubstr("out of cheese"));
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("Grade of Faulty\n"), HasSubstr("Worst mistakes"),
                    testing::EndsWith("Faults: 1 crash\n")));
}

TEST(Grade, LogsPositionsAndGamesIntoItsOwnFolder) {
  const TempDir dir;
  const RunResult result =
      Grade(Faulty("traceback " + dir.path()),
            {"--positions", "6", "--games", "4", "--timeout", "200", "--out",
             dir.Path("out"), "--log", dir.Path("out/log")});
  EXPECT_THAT(result.err, HasSubstr("! frame 50\n"));
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("\nother won "), HasSubstr("\nother drawn ")));
  EXPECT_THAT(Contents(dir.Path("out/log")),
              AllOf(HasSubstr("\tstart\tFaulty\t> ugi\n"),
                    HasSubstr("\tposition 1\tFaulty\t! frame 1\n"),
                    HasSubstr("\tposition 6\tFaulty\t< bestmove "),
                    HasSubstr("\tlevel 10 start\tLevel 10\t< ugiok\n"),
                    HasSubstr("\tlevel 10 game 4\tFaulty\t> uginewgame\n")));
}

TEST(Grade, GivesUpOnAnEngineThatAlwaysHangs) {
  for (const char* positions : {"240", "0"}) {
    const RunResult result =
        Grade(Faulty("hang"),
              {"--positions", positions, "--depth", "1", "--timeout", "0.01"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(result.err, HasSubstr("failed 10 times in a row"));
    EXPECT_THAT(result.out, AllOf(HasSubstr("(not finished)"),
                                  HasSubstr("Faults: 10 hang\n")));
  }
}

TEST(Grade, RefusesWhatCannotBeGraded) {
  const RunResult missing = Grade("/no/such/engine", {});
  EXPECT_EQ(missing.exit_status, 1);
  EXPECT_THAT(missing.err, HasSubstr("will not start"));
  EXPECT_EQ(missing.out, "");
  EXPECT_THAT(Grade(Faulty("deaf"), {"--start-timeout", "0.01"}).err,
              HasSubstr("within 0.01 s"));
  EXPECT_EQ(Grade(Faulty(), {"--games", "5"}).exit_status, 2);
  EXPECT_EQ(RunQubic({"grade"}).exit_status, 2);
}

TEST(Grade, ThePlaceIsWhereTheScoreCrossesAHalf) {
  constexpr match::PairCounts kWon = {0, 0, 0, 0, 10};
  constexpr match::PairCounts kLost = {10, 0, 0, 0, 0};
  constexpr match::PairCounts kMixed = {5, 0, 0, 0, 5};
  const grade::Placing even = grade::PlaceOnLadder({kWon, kWon, kMixed, kLost});
  EXPECT_DOUBLE_EQ(even.level, 2);
  EXPECT_NEAR(even.error, 1.96 / 6, 1e-9);
  const grade::Placing below = grade::PlaceOnLadder({kLost, kLost});
  EXPECT_DOUBLE_EQ(below.level, -0.5);
  EXPECT_GT(below.error, 0);
}

#ifndef _WIN32
TEST(Grade, CtrlCPrintsWhatIsKnown) {
  const TempDir dir;
  Process grader(Qubic({"grade", "--engine", Faulty("hang " + dir.path()),
                        "--timeout", "1000", "--json"}));
  while (!std::filesystem::exists(dir.Path("struck"))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  grader.Signal(SIGINT);
  const RunResult result = grader.Finish();
  EXPECT_EQ(result.exit_status, 130);
  EXPECT_THAT(result.out, AllOf(HasSubstr(R"("complete":false)"),
                                HasSubstr(R"("time":0)")));
}
#endif

}  // namespace
}  // namespace qubic::test
