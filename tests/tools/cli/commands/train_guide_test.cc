// qubic train-guide, and the weights that it made for the program.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

// The whole training is too long for a test. But its first round already runs
// all of it and of the solver, and the file records how that round ended.
void ExpectTheSameFirstRound(const std::string& shipped,
                             std::vector<std::string> command) {
  const TempDir dir;
  command.insert(command.end(),
                 {"--rounds", "1", "--out", dir.Path("weights")});
  ASSERT_EQ(RunQubic(command).exit_status, 0);
  EXPECT_EQ(Lines(Contents(dir.Path("weights"))).at(1),
            Lines(Contents(SourcePath(shipped))).at(1))
      << "Train the guide again, as docs/solver.md says.";
}

TEST(TrainGuide, BeginsAsItDidForTheBuiltInWeights) {
  ExpectTheSameFirstRound("search/guide/guide_weights.inc", {"train-guide"});
}

TEST(TrainGuide, BeginsAsItDidForTheBuiltInWeightsForDistances) {
  ExpectTheSameFirstRound("search/guide/bounded_weights.inc",
                          {"train-guide", "--distance"});
}

}  // namespace
}  // namespace qubic::test
