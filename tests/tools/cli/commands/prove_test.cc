// `qubic prove` and `qubic verify`, through the real programs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "engine/notation.h"
#include "tests/support/certificates.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tools/cli/solving.h"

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

// Runs `script` in `dir`, with $0 as the program.
test::RunResult Shell(const test::TempDir& dir, const std::string& script) {
  return test::RunProgram({"sh", "-c", R"(cd "$1" && )" + script,
                           test::ProgramPath("qubic"), dir.path()});
}

TEST(ProveCommand, NeverWritesOverItsBoard) {
  const test::TempDir dir;
  const std::string fen = ToNotation(test::Suite("end")[0].position);
  const std::string board = dir.Write("board", fen);
  test::MakeSymlink(board, dir.Path("soft"));
  std::filesystem::create_hard_link(board, dir.Path("hard"));
  for (const std::string arguments :
       {"board --out ./board", "board --out soft", "soft --out board",
        "board --out hard", "- --out board <board", "board --out - >>board",
        "/dev/stdin --out soft <board"}) {
    const test::RunResult result = Shell(dir, R"("$0" prove )" + arguments);
    EXPECT_EQ(result.exit_status, 1) << arguments;
    EXPECT_THAT(result.err, HasSubstr("it is the input"));
    EXPECT_EQ(test::Contents(board), fen);
  }
}

TEST(ProveCommand, GivesTheValueThoughTheWriteFails) {
  test::RequireLinux("/dev/full");
  const test::TempDir dir;
  const std::string fen = ToNotation(test::Suite("end")[0].position);
  dir.Write("board", fen);
  const test::RunResult text =
      Shell(dir, R"("$0" prove board --out /dev/full)");
  EXPECT_EQ(text.exit_status, 1);
  EXPECT_EQ(text.out, "draw " + fen + "\n");
  EXPECT_THAT(text.err, HasSubstr("/dev/full: error: cannot write: No space"));
  EXPECT_THAT(Shell(dir, R"("$0" prove board --out /dev/full --json)").out,
              testing::AllOf(HasSubstr(R"("value":"draw")"),
                             testing::Not(HasSubstr("bytes"))));
  EXPECT_THAT(Shell(dir, R"("$0" prove board --out - >/dev/full)").err,
              HasSubstr("the value is draw"));
}

TEST(ProveCommand, AFailureToCertifyIsGivenItsOwnCause) {
  const auto solver = *Solver::Create({.hash_bytes = 1 << 20});
  const Position drawn = test::Suite("end")[0].position;
  const absl::Status error =
      CertifyUntilInterrupted(*solver, {drawn, ValueRange{}}).status();
  testing::internal::CaptureStderr();
  EXPECT_EQ(FailWithValue(error, "certificate", {Value::kDraw, Value::kDraw}),
            1);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::EndsWith("there is no value to certify, so no "
                                "certificate is written; the value is draw\n"));
}

TEST(VerifyCommand, SaysThatItsOutputIsLost) {
  test::RequireLinux("/dev/full");
  const test::TempDir dir;
  dir.Write("-h", test::Contents(StoredProofPath("win")));
  EXPECT_THAT(Shell(dir, R"("$0" verify -- -h)").out, HasSubstr("\nwin "));
  for (const char* script :
       {R"("$0" verify ./-h >/dev/full)", R"("$0"-verify --help >/dev/full)",
        R"(ulimit -f 0; "$0" verify ./-h >out)"}) {
    const test::RunResult result = Shell(dir, script);
    EXPECT_EQ(result.exit_status, 1) << script;
    EXPECT_THAT(result.err, HasSubstr("cannot write to stdout: "));
  }
}

TEST(VerifyCommand, EscapesControlCodesInNamesButNotLetters) {
  test::RequireLinux("any bytes in names");
  const test::TempDir dir;
  const std::string name = "é€\033[2J\n\xC2\x9B\x9B\xE2";
  const auto shown = HasSubstr(R"(é€\x1B[2J\x0A\xC2\x9B\x9B\xE2)");
  EXPECT_THAT(test::RunQubic({"verify", dir.Path(name)}).err, shown);
  EXPECT_THAT(test::RunQubic({"verify", dir.Write(name, "flawed")}).err, shown);
  EXPECT_THAT(
      test::RunProgram({test::ProgramPath("qubic-verify"), "a", name}).err,
      shown);
}

}  // namespace
}  // namespace qubic
