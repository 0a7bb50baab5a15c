// `qubic solve`, through the real program.

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

namespace qubic::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST(Solve, PrintsALineForEachPositionInOrder) {
  const std::string line = std::string(kExampleFen) + " further words\r\n";
  const RunResult result = RunQubic(
      {"solve"}, "# comment\n\n" + line + "nonsense\n" + kBothWinFen + "\n" +
                     ToNotation(Played("000 100 001 101 002 102 003")) + "\n" +
                     ToNotation(Played("000 100 001 101 002 102")));
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(
      Lines(result.out),
      ElementsAre(MatchesRegex("loss\t[0-3]{3}\t[0-9]+\t[0-9]+\\.[0-9]{6}"),
                  "error", "error", StartsWith("loss\t-\t"),
                  StartsWith("win\t003\t")));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(StartsWith("<stdin>:4:1: error: "),
                          StartsWith("<stdin>:5:1: error: both")));
}

TEST(Solve, IsUnknownWhenTimeRunsOut) {
  EXPECT_THAT(Output({"solve", "--time", "0.001", "--no-book"}, kHardFen),
              StartsWith("unknown\t-\t"));
  EXPECT_THAT(
      Output({"solve", "--time", "0", "--no-book", "--json"}, kHardFen),
      HasSubstr(
          R"("value":"unknown","at_least":"loss","at_most":"win","move":null)"));
}

TEST(Solve, AnswersAsLinesArriveAndForgetsEachPosition) {
  Process solver(Qubic({"solve", "--hash", "4"}));
  const std::vector<ListedPosition> suite = Suite("end");
  for (size_t i = 0; i < 10; ++i) {
    std::vector<std::string> answers[2];
    for (std::vector<std::string>& fields : answers) {
      solver.Send(ToNotation(suite[i].position));
      fields = absl::StrSplit(solver.ReadLine().value_or(""), '\t');
      fields.pop_back();  // The time.
    }
    EXPECT_EQ(answers[0].at(0), suite[i].label);
    EXPECT_EQ(answers[0], answers[1]);
  }
  EXPECT_EQ(solver.Finish().exit_status, 0);
}

}  // namespace
}  // namespace qubic::test
