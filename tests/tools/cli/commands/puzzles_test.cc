// qubic puzzles.
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

using testing::HasSubstr;

TEST(PuzzlesCommand, ASeedGivesOneFile) {
  const TempDir folder;
  const std::string path = folder.Path("puzzles.txt");
  const RunResult printed = RunQubic({"puzzles", "--count", "3"});
  ASSERT_EQ(printed.exit_status, 0) << printed.err;
  const std::vector<std::string> lines = Lines(printed.out);
  ASSERT_EQ(lines.size(), 5);
  EXPECT_EQ(lines[0], "# Qubic puzzles, version 1");
  EXPECT_EQ(RunQubic({"puzzles", "--count", "3", "--out", path}).out, "");
  EXPECT_EQ(Contents(path), printed.out);
  EXPECT_NE(Lines(RunQubic({"puzzles", "--count", "3", "--seed", "2"}).out)[2],
            lines[2]);
}

TEST(PuzzlesCommand, RefusesAnOutputThatItCannotWrite) {
  const TempDir folder;
  const RunResult run = RunQubic({"puzzles", "--out", folder.Path("no/file")});
  EXPECT_EQ(run.exit_status, 1);
  EXPECT_THAT(run.err, HasSubstr("no/file: error:"));
}

}  // namespace
}  // namespace qubic::test
