// `qubic openings`, and the openings that ship with the program.
#include "tools/cli/commands/match/openings.h"

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "engine/position_list.h"
#include "engine/symmetry.h"
#include "search/solver.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic {
namespace {

// Returns how many there are.
size_t ExpectFairAndDistinct(std::string_view text, uint64_t nodes) {
  const test::TempDir dir;
  const auto list =
      test::ReadPositionList(dir.Write("openings", std::string(text)));
  EXPECT_TRUE(list.ok()) << list.status();
  if (!list.ok()) return 0;
  const auto solver =
      *Solver::Create({.hash_bytes = 1 << 20, .use_book = false});
  std::set<Position> distinct;
  for (const auto& [position, label] : *list) {
    EXPECT_TRUE(distinct.insert(Canonical(position).position).second);
    EXPECT_TRUE(label == "draw" || label == "unknown") << label;
    solver->Clear();
    const ValueRange value = solver->Solve(position, {.nodes = nodes}).value;
    EXPECT_FALSE(value.Is(Value::kWin) || value.Is(Value::kLoss));
  }
  return distinct.size();
}

TEST(Openings, TheShippedOnesAreEmbeddedFairAndDistinct) {
  EXPECT_EQ(match::DefaultOpenings(),
            test::Contents(test::SourcePath("positions/openings.txt")));
  EXPECT_GE(ExpectFairAndDistinct(match::DefaultOpenings(), 10), 500U);
}

TEST(Openings, TheSeedDecidesWhichAreMade) {
  const auto make = [](const std::string& seed) {
    const test::RunResult run = test::RunQubic(
        {"openings", "--count", "5", "--nodes", "200", "--seed", seed});
    EXPECT_EQ(run.exit_status, 0);
    EXPECT_EQ(ExpectFairAndDistinct(run.out, 200), 5U);
    return test::Lines(run.out).back();
  };
  EXPECT_EQ(make("1"), make("1"));
  EXPECT_NE(make("1"), make("2"));
}

TEST(Openings, SaysSoWhenThereAreTooFew) {
  const test::RunResult run =
      test::RunQubic({"openings", "--count", "3", "--min-marks", "1",
                      "--max-marks", "1", "--nodes", "1", "--json"});
  EXPECT_EQ(run.exit_status, 1);
  EXPECT_EQ(test::Lines(run.out).size(), 2U);
  EXPECT_NE(run.err.find("made 2 of 3 openings"), std::string::npos);
}

TEST(Openings, RefusesAnEmptyRangeOfMarks) {
  EXPECT_EQ(test::RunQubic({"openings", "--min-marks", "9", "--max-marks", "8"})
                .exit_status,
            2);
}

}  // namespace
}  // namespace qubic
