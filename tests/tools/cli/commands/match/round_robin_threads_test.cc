// `qubic match` with three or more engines.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "tests/tools/cli/commands/match/match_fixture.h"

namespace qubic::match_test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// The first engine always forfeits, and the other two win as X.
class RoundRobin : public Match {
 protected:
  test::RunResult Play(Words more) {
    more.insert(more.end(),
                {"--engine", Faulty("none " + dir_.path()), "--name1", "Ann",
                 "--name2", "Bj\xC3\xB6rn", "--option3", "Style=odd"});
    return Run(Faulty("no-move"), more, kThreeMoves);
  }
};

TEST_F(RoundRobin, EveryEngineMeetsEveryOtherWithBothColours) {
  const test::RunResult result = Play({"--games", "2", "--concurrency", "3"});
  EXPECT_EQ(result.exit_status, 0) << result.err;
  EXPECT_THAT(
      result.out,
      AllOf(testing::StartsWith("{\"table\":[{\"name\":\"Bj\xC3\xB6rn\","
                                "\"games\":4,\"score\":0.75,\"elo\":"),
            HasSubstr(R"("against":[{"name":"Faulty (Style=odd))"
                      R"(","wins":1,"draws":0,"losses":1},)"
                      R"({"name":"Ann","wins":2,"draws":0,"losses":0}])"),
            HasSubstr(R"("forfeits":4,"games":6,)")));
  EXPECT_THAT(test::Contents(dir_.Path("heard")),
              HasSubstr("setoption name Style value odd\n"));
  EXPECT_THAT(test::Contents(GamePath(2)),
              HasSubstr("# X: Ann\n# O: Faulty (Style=odd)\n"));
  EXPECT_THAT(test::Contents(GamePath(5)),
              HasSubstr("# X: Faulty (Style=odd)\n# O: Ann\n"));
  // With the imaginary pair, Ann scores 1 in 6: 400 log10(5) is 280 Elo.
  EXPECT_EQ(
      test::RunQubic({"match", "--resume", folder_}).out,
      "Round robin of 3 engines\n\n"
      "    Engine                Elo   +/-  Games   Score    1    2    3\n"
      " 1  Bj\xC3\xB6rn                 +93   245      4   75.0%    -  1.0  "
      "2.0\n"
      " 2  Faulty (Style=odd)    +93   245      4   75.0%  1.0    -  2.0\n"
      " 3  Ann                  -186   352      4    0.0%  0.0  0.0    -\n\n"
      "Games     6 of 6\n"
      "Forfeits  4 by Ann (illegal)\n");
}

TEST_F(RoundRobin, ResumesAndGrowsToWhatALongerOneWouldBe) {
  const std::string whole = Play({"--games", "4"}).out;
  std::filesystem::remove_all(folder_);
  EXPECT_THAT(Play({"--games", "1"}).out,
              HasSubstr(R"("elo":null,"elo_error":null)"));
  EXPECT_THAT(test::Contents(folder_ + "/match.json"),
              HasSubstr(R"("version": 3)"));
  std::filesystem::remove(GamePath(2));
  const test::RunResult resumed =
      Resume({"--games", "4", "--concurrency", "2"});
  EXPECT_EQ(resumed.out, whole);
  EXPECT_THAT(resumed.err,
              AllOf(HasSubstr("Game 2:"), Not(HasSubstr("Game 3:")),
                    HasSubstr("12/12 games")));
}

}  // namespace
}  // namespace qubic::match_test
