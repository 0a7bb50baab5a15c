// Inputs that the tests of several commands share.
#pragma once

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic::test {

inline constexpr char kExampleFen[] =
    "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O";
inline constexpr char kBothWinFen[] =
    "XXXXOOOO--------/----------------/----------------/---------------- X";
// After 001: far too hard to settle during a test.
inline constexpr char kHardFen[] =
    "-X--------------/----------------/----------------/---------------- O";

inline std::string Example(const std::string& name) {
  return SourcePath("positions/" + name + ".txt");
}

// The stdout of a command that succeeds with nothing on stderr.
inline std::string Output(const std::vector<std::string>& arguments,
                          const std::string& input = "") {
  const RunResult result = RunQubic(arguments, input);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.err, "");
  return result.out;
}

}  // namespace qubic::test
