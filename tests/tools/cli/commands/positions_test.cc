// `qubic positions`, through the real program.
#include "tests/support/positions.h"

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/game_file.h"
#include "engine/symmetry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "search/sequence.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

namespace qubic::test {
namespace {

using ::testing::HasSubstr;

// Fails the test if two are the same under symmetry.
std::set<Position> Made(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "positions");
  std::set<Position> made;
  for (const std::string& line : Lines(Output(arguments))) {
    EXPECT_TRUE(made.insert(Canonical(Fen(line)).position).second) << line;
  }
  return made;
}

TEST(Positions, ListsAllThatTheFirstMovesReach) {
  EXPECT_EQ(Made({"--plies", "1"}).size(), 2);
  EXPECT_EQ(Made({"--plies", "2"}).size(), 35);
  EXPECT_EQ(Made({"--plies", "3"}).size(), 757);
}

TEST(Positions, ASampleFollowsItsSeedAndItsMarks) {
  const std::set<Position> sample = Made({"--count", "30", "--max-marks", "6"});
  EXPECT_EQ(sample.size(), 30);
  for (const Position& position : sample) {
    EXPECT_EQ(Count(~position.empty()), 6);
  }
  EXPECT_EQ(Made({"--count", "30", "--max-marks", "6", "--seed", "1"}), sample);
  EXPECT_NE(Made({"--count", "30", "--max-marks", "6", "--seed", "2"}), sample);
}

TEST(Positions, EachQueryOfAThemeHasAnAnswer) {
  for (const auto& [theme, query] : {std::pair("win", &NaiveBoard::Wins),
                                     {"block", &NaiveBoard::Blocks},
                                     {"force", &NaiveBoard::Forces}}) {
    const std::set<Position> made = Made({"--theme", theme, "--count", "5"});
    EXPECT_EQ(made.size(), 5);
    for (const Position& position : made) {
      EXPECT_NE((NaiveBoard(position).*query)(), 0) << theme;
    }
  }
  const std::set<Position> made = Made({"--length", "4", "--count", "1"});
  ASSERT_EQ(made.size(), 1);
  EXPECT_EQ(SequenceLength(ShortestSequence(*made.begin())), 4);
}

TEST(Positions, WritesBoardsWithTheirAnswersButNotOverOtherFiles) {
  const TempDir dir;
  const std::vector<std::string> command = {
      "positions", "--theme", "force", "--count", "10", "--out", dir.Path("x")};
  const std::vector<std::string> listed = Lines(Output(command));
  const std::string board = dir.Path("x/01.txt");
  EXPECT_EQ(ReadGameFile(board).value().game.position(), Fen(listed.at(0)));
  for (const std::string query : {"win", "block", "force"}) {
    EXPECT_THAT(Contents(dir.Path("x/01.answers")),
                HasSubstr(query + "\n" + Output({"analyze", query, board})));
  }
  const RunResult again = RunQubic(command);
  EXPECT_EQ(again.exit_status, 1);
  EXPECT_THAT(again.err, HasSubstr("not empty"));
}

TEST(Positions, SaysWhenThereAreNoMore) {
  const RunResult result = RunQubic({"positions", "--max-marks", "1"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(Lines(result.out).size(), 2);
  EXPECT_THAT(result.err, HasSubstr("made 2 of 100 positions"));
}

TEST(Positions, RefusesOptionsThatClash) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"positions", "--plies", "2", "--count", "3"},
        {"positions", "--min-marks", "9", "--max-marks", "8"},
        {"positions", "--theme", "win", "--length", "3"},
        {"positions", "--theme", "win,game"},
        {"positions", "--theme", "win,"},
        {"positions", "--answers", "key"},
        {"positions", "--theme", "pin"}}) {
    EXPECT_EQ(RunQubic(arguments).exit_status, 2);
  }
}

TEST(Positions, MixedThemesTakeTurnsAndMayBePure) {
  const std::vector<std::string> lines = Lines(Output(
      {"positions", "--theme", "win,block,force", "--pure", "--count", "12"}));
  ASSERT_EQ(lines.size(), 12);
  for (size_t i = 0; i < lines.size(); ++i) {
    const NaiveBoard board(Fen(lines[i]));
    EXPECT_EQ(board.Wins() != 0, i % 3 == 0) << lines[i];
    EXPECT_EQ(board.Blocks() != 0, i % 3 == 1) << lines[i];
    EXPECT_TRUE(i % 3 != 2 || board.Forces() != 0) << lines[i];
  }
}

TEST(Positions, AFolderOfExercisesIsReadWithoutItsAnswers) {
  const TempDir dir;
  Output({"positions", "--count", "3", "--out", dir.Path("both")});
  EXPECT_EQ(
      Lines(Output({"analyze", "force", dir.Path("both"), "--json"})).size(),
      3);
  EXPECT_EQ(Lines(Output({"replay", dir.Path("both"), "--json"})).size(), 3);
  Output({"positions", "--count", "3", "--out", dir.Path("set"), "--answers",
          dir.Path("key")});
  EXPECT_FALSE(std::filesystem::exists(dir.Path("set/3.answers")));
  EXPECT_EQ(Contents(dir.Path("set/3.txt")), Contents(dir.Path("both/3.txt")));
  EXPECT_EQ(Contents(dir.Path("key/3.answers")),
            Contents(dir.Path("both/3.answers")));
}

TEST(Positions, GamesComeWithTheirResultsAndTheirIgnoredLines) {
  const TempDir dir;
  Output({"positions", "--theme", "game", "--count", "9", "--out", dir.path()});
  std::set<Outcome> outcomes;
  for (int i = 1; i <= 9; ++i) {
    const std::string name = dir.Path(std::to_string(i));
    const GameFile file = ReadGameFile(name + ".txt").value();
    EXPECT_EQ(file.warnings.empty(), i % 2 == 1);
    std::string ignored = file.warnings.empty() ? " none" : "";
    for (const Warning& warning : file.warnings) {
      ignored += " " + std::to_string(warning.place.line);
    }
    EXPECT_THAT(
        Contents(name + ".answers"),
        testing::EndsWith("ignored lines:" + ignored + "\n\nreplay\n" +
                          RunQubic({"replay", "--final", name + ".txt"}).out));
    outcomes.insert(file.game.position().outcome());
  }
  EXPECT_GE(outcomes.size(), 3);
}

}  // namespace
}  // namespace qubic::test
