// The scripts of docs/teaching.md, as they stand there.
#ifndef _WIN32
#include <filesystem>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

using ::testing::HasSubstr;

class TeachingPage : public testing::Test {
 protected:
  void SetUp() override {
    if (RunProgram({"sh", "-c", "command -v timeout"}).exit_status != 0) {
      GTEST_SKIP() << "the page needs timeout, from GNU coreutils";
    }
  }

  // The fenced block that has `words`.
  std::string Block(const std::string& words) const {
    const size_t start =
        page_.find('\n', page_.rfind("```", page_.find(words))) + 1;
    return page_.substr(start, page_.find("```", start) - start);
  }

  RunResult Shell(const std::string& script) const {
    return RunProgram({"sh", "-c",
                       R"(cd "$0" && PATH="${1%/*}:$PATH" && eval "$2")",
                       dir_.path(), ProgramPath("qubic"), script});
  }

  void AddProgram(const std::string& name, const std::string& script) const {
    std::filesystem::permissions(dir_.Write(name, "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
  }

  std::string page_ = Contents(SourcePath("docs/teaching.md"));
  TempDir dir_;
};

TEST_F(TeachingPage, MarksOneAnswerAndAClass) {
  ASSERT_EQ(Shell(Block("--out set") + "mkdir students").exit_status, 0);
  dir_.Write("answer.txt", Block("*O-O"));
  const std::string command =
      "qubic analyze force set/03.txt --check answer.txt";
  EXPECT_EQ("$ " + command + "\n" + Shell(command).out, Block(command));

  AddProgram("students/ann", R"(exec qubic analyze "$2" "$1")");
  AddProgram("students/copies the board", R"(head -n 4 "$1")");
  AddProgram("students/crashes, loudly", "echo Traceback >&2; exit 1");
  const RunResult result = Shell(Block("for program in"));
  EXPECT_EQ(result.out + result.err, "");
  EXPECT_EQ(Contents(dir_.Path("marks.csv")),
            Block("\"ann\",") + "\"crashes, loudly\",0,0,0,0\n");
  EXPECT_THAT(Contents(dir_.Path("feedback/copies the board.txt")),
              HasSubstr("set/03.txt force:\nMissed stars: "));
  EXPECT_THAT(Contents(dir_.Path("feedback/crashes, loudly.txt")),
              HasSubstr("Traceback"));
}

TEST_F(TeachingPage, FindsTheGamesThatAProgramGetsWrong) {
  AddProgram("replay",
             R"([ "$1" = games/04.txt ] || qubic replay --final "$1")");
  EXPECT_EQ(Shell(Block("for game in")).out, "games/04.txt\n");
}

}  // namespace
}  // namespace qubic::test
#endif  // _WIN32
