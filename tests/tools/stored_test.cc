// Files that each release itself wrote, in its formats, still open whole.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/game_file.h"
#include "search/book.h"
#include "search/opening_table.h"
#include "search/openings/first_positions.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tools/verify/checker.h"

namespace qubic {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// One release's folder of files.
struct Stored {
  std::string Path(const std::string& name) const {
    return test::SourcePath(absl::StrCat("tests/stored/", release, "/", name));
  }
  std::string Contents(const std::string& name) const {
    return test::Contents(Path(name));
  }
  std::string CopyOf(const std::string& name, const test::TempDir& dir) const {
    std::filesystem::copy(Path(name), dir.Path(name),
                          std::filesystem::copy_options::recursive);
    return dir.Path(name);
  }

  const char* release;
};
constexpr Stored kRelease10{"1.0"};
constexpr Stored kRelease11{"1.1"};
constexpr Stored kRelease12{"1.2"};

// The folder holds a task, open jobs, answered ones, and one that ran out of
// time.
void ExpectJobsToFinish(const Stored& stored, const std::string& so_far,
                        const std::string& answer) {
  const test::TempDir dir;
  const std::string folder = stored.CopyOf("jobs", dir);
  EXPECT_THAT(test::RunQubic({"jobs", "merge", folder}).err,
              AllOf(HasSubstr(so_far), testing::Not(HasSubstr("warning"))));
  for (const std::string& job : test::Lines(
           test::RunQubic({"jobs", "list", folder, "--width", "64"}).out)) {
    EXPECT_EQ(test::RunQubic({"jobs", "solve", job}).exit_status, 0);
  }
  EXPECT_EQ(test::RunQubic({"jobs", "merge", folder}).out, answer);
}

// All its games but the last were played. Returns the report, as JSON.
std::string ResumeMatch(const Stored& stored, const std::string& name = "match",
                        int games = 4) {
  const test::TempDir dir;
  const std::string folder = stored.CopyOf(name, dir);
  const std::filesystem::path qubic = test::ProgramPath("qubic");
  const test::ScopedVariable path("PATH", qubic.parent_path().string());
  const auto result = test::RunQubic({"match", "--json", "--resume", folder});
  EXPECT_THAT(result.out,
              HasSubstr(absl::StrCat(R"("forfeits":0,"games":)", games)));
  for (int game = 1; game < games; ++game) {
    const std::string file = absl::StrCat("/games/00000", game, ".txt");
    EXPECT_EQ(test::Contents(folder + file), stored.Contents(name + file));
  }
  return result.out;
}

TEST(Release10, BoardsAndGamesAreWrittenBackAsTheyWere) {
  for (const std::string name : {"board.txt", "game.txt", "started-game.txt"}) {
    const absl::StatusOr<GameFile> file = ReadGameFile(kRelease10.Path(name));
    ASSERT_TRUE(file.ok()) << name;
    EXPECT_TRUE(file->warnings.empty()) << name;
    EXPECT_EQ(name == "board.txt" ? ToBoardFile(file->game.position())
                                  : ToGameFile(file->game),
              kRelease10.Contents(name));
  }
}

TEST(Release10, AListOfPositionsKeepsItsLabels) {
  const auto list = test::ReadPositionList(kRelease10.Path("openings.txt"));
  ASSERT_TRUE(list.ok());
  ASSERT_EQ(list->size(), 3);
  EXPECT_EQ(list->at(1).label, "draw");
}

TEST(Release10, CertificatesVerify) {
  for (const std::string value : {"win", "draw", "loss"}) {
    const auto result =
        test::RunQubic({"verify", kRelease10.Path(value + ".proof")});
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_THAT(result.out, HasSubstr("\n" + value + " "));
  }
}

TEST(Release10, ABookStillWinsAgainstEveryReply) {
  const std::string text = kRelease10.Contents("book.txt");
  const absl::StatusOr<Book> book = Book::Open(text, "book.txt");
  ASSERT_TRUE(book.ok());
  Strategy strategy;
  ASSERT_TRUE(book->WriteStrategy({}, strategy).ok());
  std::istringstream certificate(
      CertificateHeader({{}, {Value::kWin, Value::kWin}}) + strategy.bytes());
  EXPECT_EQ(qubic_verify::Check(certificate).flaw, "");
}

TEST(Release10, AFolderOfJobsCanBeFinished) {
  ExpectJobsToFinish(kRelease10, "at least a draw", "draw\n");
}

TEST(Release10, AMatchCanBeResumed) {
  EXPECT_THAT(ResumeMatch(kRelease10),
              AllOf(test::ContainsRegex(R"("wins":[12],"draws":[23])"),
                    HasSubstr(R"("elo1":10.0)")));
}

TEST(Release11, CertificatesVerifyWithTheirDistances) {
  for (const auto& [name, finding] : {std::pair("win", "\nwin "),
                                      {"draw", "\ndraw "},
                                      {"loss", "\nloss "},
                                      {"win-in-7", "a win in 7."},
                                      {"loss-in-6", "a loss in 6."}}) {
    const auto result =
        test::RunQubic({"verify", kRelease11.Path(name) + ".proof"});
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_THAT(result.out, HasSubstr(finding));
  }
}

TEST(Release11, AFolderOfJobsWithAHorizonCanBeFinished) {
  ExpectJobsToFinish(kRelease11, "unknown", "win-within-11\n");
}

TEST(Release11, AMatchWithANameThatIsNotUtf8CanBeResumed) {
  EXPECT_THAT(
      ResumeMatch(kRelease11),
      AllOf(test::ContainsRegex(R"("wins":[34])"), HasSubstr(R"("caf)")));
}

TEST(Release11, SideLinesLeaveTheMainLineToTheCommands) {
  for (const std::string name : {"game.txt", "link.txt"}) {
    const absl::StatusOr<GameFile> file = ReadGameFile(kRelease11.Path(name));
    ASSERT_TRUE(file.ok()) << name;
    EXPECT_TRUE(file->warnings.empty()) << name;
    EXPECT_THAT(CellNames(file->game.moves()),
                testing::ElementsAre("000", "111", "001", "002", "333"));
  }
}

// How many positions after `plies` moves the file has. X wins in all of them.
int CountTableEntries(const std::string& name, int plies) {
  const std::string text = kRelease11.Contents(name);
  const OpeningTable table = OpeningTable::Open(text).value();
  int found = 0;
  for (const Position& position : PositionsAfter(plies)) {
    const Solution entry = table.LookUp(position);
    if (!entry.value.settled()) continue;
    ++found;
    EXPECT_TRUE(entry.value.Is(plies == 2 ? Value::kWin : Value::kLoss));
    EXPECT_EQ(BuiltInOpeningTable().LookUp(position.After(entry.move)).value,
              -entry.value);
  }
  return found;
}

TEST(Release11, AnOpeningTableAndItsPartsKeepEveryEntry) {
  EXPECT_EQ(CountTableEntries("opening-table.txt", 1), 2);
  EXPECT_EQ(CountTableEntries("opening-table.txt", 2), 35);
  for (const std::string part : {"1", "2", "3"}) {
    EXPECT_EQ(CountTableEntries("parts/2-00" + part + ".txt", 2), 1);
  }
}

TEST(Release11, PuzzlesOpenAsAListWithTheirThemes) {
  const auto list = test::ReadPositionList(kRelease11.Path("puzzles.txt"));
  ASSERT_TRUE(list.ok());
  ASSERT_EQ(list->size(), 30);
  EXPECT_EQ(list->front().label, "win");
  EXPECT_EQ(list->back().label, "hold");
}

TEST(Release11, AnExercisesAnswersAreStillWhatAnalyzePrints) {
  for (const std::string name : {"exercises/1", "exercises/2"}) {
    const std::string answers = kRelease11.Contents(name + ".answers");
    const std::string board = kRelease11.Path(name + ".txt");
    for (const std::string query : {"win", "block", "force"}) {
      const std::string rows = test::RunQubic({"analyze", query, board}).out;
      EXPECT_THAT(answers,
                  HasSubstr(absl::StrCat("\n", query, "\n", rows, "\n")));
    }
    EXPECT_THAT(test::RunQubic({"analyze", "sequence", board, "--json"}).out,
                HasSubstr(R"("length":3,)"));
  }
}

TEST(Release12, AMatchCanBeResumed) {
  EXPECT_THAT(ResumeMatch(kRelease12),
              AllOf(test::ContainsRegex(R"("wins":[34])"), HasSubstr(R"("caf)"),
                    HasSubstr(R"("elo1":10.0)")));
}

TEST(Release12, ARoundRobinCanBeResumed) {
  EXPECT_THAT(ResumeMatch(kRelease12, "round-robin", 6),
              AllOf(HasSubstr("Qubic 1.2.0 (Skill Level=3)"),
                    HasSubstr("Qubic 1.2.0 (Skill Level=0)")));
}

TEST(Release12, AnOpeningTableIsMadeAgainFromItsParts) {
  const test::TempDir dir;
  const std::string text = kRelease12.Contents("opening-table.txt");
  test::RunQubic({"opening-table", "--dir", kRelease12.CopyOf("parts", dir),
                  "--plies", "2", "--so-far", "--out", dir.Path("table")});
  EXPECT_EQ(test::Contents(dir.Path("table")), text);

  const OpeningTable table = OpeningTable::Open(text).value();
  std::vector<int> distances;
  for (const Position& position : PositionsAfter(2)) {
    if (const auto distance = table.LookUp(position).distance.exact())
      distances.push_back(*distance);
  }
  EXPECT_THAT(distances, testing::ElementsAre(11, 13, 11));
}

TEST(Release12, AGamesAnswersAreStillWhatReplayPrints) {
  for (const std::string name : {"1", "2"}) {
    const auto replay = test::RunQubic(
        {"replay", "--final", kRelease12.Path("games/" + name + ".txt")});
    EXPECT_THAT(kRelease12.Contents("games-key/" + name + ".answers"),
                testing::EndsWith("\nreplay\n" + replay.out));
  }
}

}  // namespace
}  // namespace qubic
