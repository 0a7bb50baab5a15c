// The engine of docs/engines.md, docs/examples/engine.cc.
#include <gmock/gmock.h>

#include <string>

#include "tests/support/portable.h"
#include "tests/tools/cli/commands/match/match_fixture.h"

namespace qubic::match_test {
namespace {

using test::ContainsRegex;
using ::testing::AllOf;

TEST(ExampleEngine, PlaysAMatchWithNoForfeit) {
  const test::RunResult result = test::RunQubic(
      {"match", "--engine", test::ProgramPath("example_engine"), "--engine",
       Faulty(), "--games", "10", "--margin", "100000", "--no-save", "--json"});
  EXPECT_THAT(result.out, testing::StartsWith(ScoreText(10, 0, 0, 0)));
}

// It could not if it had the order of `fen` or the lines wrong.
TEST(ExampleEngine, SeesEveryWinAndEveryThreat) {
  const test::RunResult result = test::RunQubic(
      {"grade", "--engine", test::ProgramPath("example_engine"), "--positions",
       "24", "--games", "0", "--timeout", "200", "--worst", "0"});
  EXPECT_THAT(result.out,
              AllOf(ContainsRegex("\nwin +4 of 4 "),
                    ContainsRegex("\nblock +. of . 100% +. of . 100%")));
}

TEST(ExampleEngine, AnswersAsInTheDocumentedTranscript) {
  std::string commands;
  std::string answers;
  const std::string page = test::Contents(test::SourcePath("docs/engines.md"));
  for (const std::string& line : test::Lines(page)) {
    if (line.starts_with("> ")) commands += line.substr(2) + '\n';
    if (line.starts_with("< ")) answers += line.substr(2) + '\n';
  }
  EXPECT_THAT(answers, testing::HasSubstr("bestmove"));
  std::string out =
      test::RunProgram({test::ProgramPath("example_engine")}, commands).out;
  std::erase(out, '\r');
  EXPECT_EQ(out, answers);
}

}  // namespace
}  // namespace qubic::match_test
