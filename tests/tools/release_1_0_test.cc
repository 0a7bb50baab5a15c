// Files that release 1.0 itself wrote, in each of its formats, still open
// whole.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <sstream>
#include <string>

#include "engine/game_file.h"
#include "search/book.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tools/verify/checker.h"

namespace qubic {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string Stored(const std::string& name) {
  return test::SourcePath("tests/release_1_0/files/" + name);
}

std::string CopyOf(const std::string& folder, const test::TempDir& dir) {
  std::filesystem::copy(Stored(folder), dir.Path(folder),
                        std::filesystem::copy_options::recursive);
  return dir.Path(folder);
}

TEST(Release1, BoardsAndGamesAreWrittenBackAsTheyWere) {
  for (const std::string name : {"board.txt", "game.txt", "started-game.txt"}) {
    const absl::StatusOr<GameFile> file = ReadGameFile(Stored(name));
    ASSERT_TRUE(file.ok()) << name;
    EXPECT_TRUE(file->warnings.empty()) << name;
    EXPECT_EQ(name == "board.txt" ? ToBoardFile(file->game.position())
                                  : ToGameFile(file->game),
              test::Contents(Stored(name)));
  }
}

TEST(Release1, AListOfPositionsKeepsItsLabels) {
  const auto list = ReadPositionList(Stored("openings.txt"));
  ASSERT_TRUE(list.ok());
  ASSERT_EQ(list->size(), 3);
  EXPECT_EQ(list->at(1).label, "draw");
}

TEST(Release1, CertificatesVerify) {
  for (const std::string value : {"win", "draw", "loss"}) {
    const auto result = test::RunQubic({"verify", Stored(value + ".proof")});
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_THAT(result.out, HasSubstr("\n" + value + " "));
  }
}

TEST(Release1, ABookStillWinsAgainstEveryReply) {
  const std::string text = test::Contents(Stored("book.txt"));
  const absl::StatusOr<Book> book = Book::Open(text, "book.txt");
  ASSERT_TRUE(book.ok());
  EXPECT_EQ(book->Entries().size(), 2775);
  Strategy strategy;
  ASSERT_TRUE(book->WriteStrategy({}, strategy).ok());
  std::istringstream certificate(
      CertificateHeader({{}, {Value::kWin, Value::kWin}}) + strategy.bytes());
  EXPECT_EQ(qubic_verify::Check(certificate).flaw, "");
}

// It holds a task, open jobs, answered ones, and one that ran out of time.
TEST(Release1, AFolderOfJobsCanBeFinished) {
  const test::TempDir dir;
  const std::string folder = CopyOf("jobs", dir);
  const auto so_far = test::RunQubic({"jobs", "merge", folder});
  EXPECT_THAT(so_far.err, AllOf(HasSubstr("at least a draw"),
                                testing::Not(HasSubstr("warning"))));
  for (const std::string& job : test::Lines(
           test::RunQubic({"jobs", "list", folder, "--width", "64"}).out)) {
    EXPECT_EQ(test::RunQubic({"jobs", "solve", job}).exit_status, 0);
  }
  EXPECT_EQ(test::RunQubic({"jobs", "merge", folder}).out, "draw\n");
}

// Three of its four games were played: two draws and a win.
TEST(Release1, AMatchCanBeResumed) {
  const test::TempDir dir;
  const std::string folder = CopyOf("match", dir);
  const auto result = test::RunProgram(
      {"env", "PATH=" + test::ProgramPath("") + ":/usr/bin:/bin", "qubic",
       "match", "--json", "--resume", folder});
  EXPECT_THAT(result.out,
              AllOf(testing::ContainsRegex(R"("wins":[12],"draws":[23])"),
                    HasSubstr(R"("forfeits":0,"games":4)"),
                    HasSubstr(R"("elo1":10.0)")));
  for (const std::string game : {"1", "2", "3"}) {
    const std::string name = "/games/00000" + game + ".txt";
    EXPECT_EQ(test::Contents(folder + name),
              test::Contents(Stored("match" + name)));
  }
}

}  // namespace
}  // namespace qubic
