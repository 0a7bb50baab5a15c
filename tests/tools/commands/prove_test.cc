// `qubic prove` and `qubic verify`, through the real programs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/notation.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic {
namespace {

using testing::HasSubstr;

TEST(ProveCommand, WritesWhatVerifyAcceptsForThatPositionAlone) {
  const test::TempDir dir;
  const std::string proof = dir.Path("a.proof");
  const std::string fen = ToNotation(test::Suite("end")[0].position);
  EXPECT_EQ(test::RunQubic({"prove", "--fen", fen, "--out", proof}).out,
            "draw " + fen + "\n");
  const test::RunResult right =
      test::RunQubic({"verify", proof, "--position", dir.Write("a.txt", fen)});
  EXPECT_EQ(right.exit_status, 0);
  EXPECT_THAT(right.out, testing::EndsWith("\ndraw " + fen + "\n"));
  const test::RunResult wrong = test::RunQubic(
      {"verify", proof, "--position", test::SourcePath("positions/board.txt")});
  EXPECT_EQ(wrong.exit_status, 1);
  EXPECT_THAT(wrong.out, HasSubstr("for another position"));
  EXPECT_THAT(
      test::RunQubic({"verify", "-", "--json"}, test::Contents(proof)).out,
      HasSubstr(R"({"valid":true,"value":"draw")"));
  for (const std::string& path :
       {dir.Path("missing"), dir.path(), dir.Path("a.txt")}) {
    const test::RunResult bad = test::RunQubic({"verify", path});
    EXPECT_EQ(bad.exit_status, 1);
    EXPECT_THAT(bad.err, HasSubstr(path + ": error: "));
  }
}

TEST(ProveCommand, OutOfTimeKeepsTheOldFile) {
  const test::TempDir dir;
  const std::string proof = dir.Write("a.proof", "old");
  const test::RunResult result =
      test::RunQubic({"prove", "--fen", ToNotation({}), "--out", proof,
                      "--no-book", "--time", "0"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("out of time"));
  EXPECT_EQ(test::Contents(proof), "old");
}

}  // namespace
}  // namespace qubic
