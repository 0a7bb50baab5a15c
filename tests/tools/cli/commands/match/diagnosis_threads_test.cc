// How `qubic match` helps to find an engine's fault: the log, the comments on a
// forfeit, and hints.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/game_file.h"
#include "tests/support/portable.h"
#include "tests/tools/cli/commands/match/match_fixture.h"

namespace qubic::match_test {
namespace {

using test::MatchesRegex;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST_F(Match, TheLogHasEveryLineWithItsTimeGameAndEngine) {
  const std::string log = folder_ + "/log";
  Run(Faulty("crash " + dir_.path()),
      {"--games", "2", "--depth1", "2", "--log", log}, kXWins);
  const std::string first_run = test::Contents(log);
  Words of_first;
  for (const std::string& line : test::Lines(first_run)) {
    const Words fields = absl::StrSplit(line, '\t');
    ASSERT_EQ(fields.size(), 4) << line;
    EXPECT_THAT(fields[0], MatchesRegex("2...-..-.. ..:..:..\\...."));
    if (fields[2] == "Faulty (depth 2)" && fields[3] != "> uci" &&
        fields[3].find("ready") == std::string::npos) {
      of_first.push_back(fields[1] + " " + fields[3]);
    }
  }
  EXPECT_THAT(of_first, ElementsAre("start > ugi", "start < id name Faulty",
                                    "start < ugiok", "game 1 > uginewgame",
                                    StartsWith("game 1 > position fen -XXX"),
                                    "game 1 > go depth 2",
                                    "game 1 ! out of cheese", "game 2 > ugi",
                                    "game 2 < id name Faulty", "game 2 < ugiok",
                                    "game 2 > uginewgame", "end > quit"));

  EXPECT_EQ(
      Resume({"--games", "8", "--concurrency", "3", "--log", log}).exit_status,
      0);
  const std::string both_runs = test::Contents(log);
  EXPECT_THAT(both_runs, StartsWith(first_run));
  for (const std::string game : {"4", "6", "8"}) {
    EXPECT_THAT(both_runs,
                HasSubstr("\tgame " + game +
                          "\tFaulty (movetime 100)\t< bestmove 000\n"));
  }
}

TEST_F(Match, ALogThatCannotBeWrittenIsAnErrorBeforeAnyGame) {
  const test::RunResult result = Run(Faulty(), {"--log", dir_.Path("no/log")});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("no/log: error: cannot write"));
  EXPECT_FALSE(std::filesystem::exists(GamePath(1)));
  EXPECT_EQ(Run(Faulty(), {"--log", dir_.Path("openings.txt")}).exit_status, 2);
}

TEST_F(Match, TheLogIsNeverAFileOfTheMatch) {
  const Words log = {"--log", folder_ + "/./match.json"};
  EXPECT_EQ(Run(Faulty(), log).exit_status, 2);
  EXPECT_EQ(
      Run(Faulty(), {"--games", "1", "--log", folder_ + "/log"}).exit_status,
      0);
  EXPECT_EQ(Resume(log).exit_status, 2);
  EXPECT_EQ(Resume({"--log", GamePath(1)}).exit_status, 2);
  EXPECT_EQ(Resume({"--games", "2"}).exit_status, 0);
}

TEST_F(Match, AForfeitKeepsTheLastExchangeAndStderrAsComments) {
  const test::RunResult result = Run(Faulty("traceback"), {"--games", "2"});
  EXPECT_THAT(
      test::Contents(GamePath(2)),
      AllOf(HasSubstr(" X moves 001\n#   > isready\n#   < readyok\n#   > go "
                      "movetime 100\n"),
            Not(HasSubstr("newgame")), Not(HasSubstr("frame 12\n")),
            HasSubstr("#   ! frame 13\n"),
            testing::EndsWith("#   ! \\x1B[2J 1 2 3\n#   ! Aborted\n")));
  const GameFile file = ReadGameFile(GamePath(2)).value();
  EXPECT_EQ(file.game.moves().size(), 1);
  EXPECT_TRUE(file.warnings.empty());
  // The terminal gets the first of them.
  EXPECT_THAT(result.err, HasSubstr("! frame 50\n"));
  EXPECT_EQ(result.err.find("frame 50"), result.err.rfind("frame 50"));
}

TEST_F(Match, AFloodLeavesAShortGameFile) {
  Run(Faulty("flood"), {"--games", "1"});
  const std::string game = test::Contents(GamePath(1));
  EXPECT_THAT(game, AllOf(HasSubstr("#   > go "), HasSubstr(" more)\n")));
  EXPECT_LT(game.size(), 10'000);
}

TEST_F(Match, AnEngineThatDiesAsItStartsShowsItsStderr) {
  const test::RunResult result =
      Run(Faulty("dead-on-arrival"), {"--log", dir_.Path("log")});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("! frame 49\n  ! frame 50\n"));
  EXPECT_THAT(test::Contents(dir_.Path("log")),
              HasSubstr("\tstart\tengine 1\t! frame 1\n"));
}

TEST_F(Match, TheStartTimeoutIsKeptAndCanBeChanged) {
  EXPECT_THAT(Run(Faulty("deaf"), {"--start-timeout", "0.01"}).err,
              AllOf(HasSubstr("within 0.01 s"), HasSubstr("--start-timeout")));
  EXPECT_EQ(Run(Faulty("deaf-for-good " + dir_.path()),
                {"--start-timeout", "99", "--games", "1"})
                .exit_status,
            0);
  EXPECT_THAT(test::Contents(folder_ + "/match.json"),
              HasSubstr(R"("start_timeout_ms": 99000)"));
  EXPECT_THAT(Resume({"--games", "2", "--start-timeout", "0.02"}).err,
              HasSubstr("within 0.02 s"));
}

TEST_F(Match, AnEngineThatGivesNoAnswerGetsAHintToFlush) {
  EXPECT_THAT(
      Run(Faulty("hang"), {"--games", "1", "--movetime", "1", "--margin", "1"})
          .err,
      HasSubstr("check that it flushes"));
}

#ifndef _WIN32
TEST_F(Match, AnEngineNamedWithoutItsFolderGetsAHint) {
  dir_.Write("my_engine", "");
  const auto errors_of = [this](const std::string& engine) {
    Words words = test::Qubic(
        {"match", "--no-save", "--engine", engine, "--engine", engine});
    words.insert(words.begin(),
                 {"sh", "-c", R"(cd "$0" && exec "$@")", dir_.path()});
    return test::RunProgram(words).err;
  };
  EXPECT_THAT(errors_of("my_engine --fast"), HasSubstr("write ./my_engine\n"));
  EXPECT_THAT(errors_of("no_such_engine"), Not(HasSubstr("write ./")));
}
#endif

}  // namespace
}  // namespace qubic::match_test
