// What the tests of `qubic match` share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "tests/support/faulty_engine.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic::match_test {

using test::Faulty;
using Words = std::vector<std::string>;

// The test engine takes the first empty cell, so from here X wins at once, and
// from the other O does.
inline constexpr char kXWins[] =
    "-XXX------------/OOO-------------/----------------/---------------- X\n";
inline constexpr char kOWins[] =
    "-OOO------------/XXX-------------/X---------------/---------------- O\n";
// From here X plays 001, O 002, and X wins with 003.
inline constexpr char kThreeMoves[] =
    "O---------------/OO-X------------/---X------------/---X------------ X\n";

inline std::string ScoreText(int wins, int draws, int losses, int forfeits) {
  return absl::StrFormat(R"({"wins":%d,"draws":%d,"losses":%d,"forfeits":%d,)",
                         wins, draws, losses, forfeits);
}

class Match : public ::testing::Test {
 protected:
  // No move is ever late unless a test asks for it.
  Words Command(const std::string& first, const std::string& second,
                const Words& more, const std::string& openings = kThreeMoves) {
    Words words = test::Qubic({"match", "--json", "--engine", first, "--engine",
                               second, "--out", folder_, "--openings",
                               dir_.Write("openings.txt", openings)});
    words.insert(words.end(), more.begin(), more.end());
    if (std::ranges::find(more, "--margin") == more.end()) {
      words.insert(words.end(), {"--margin", "100000"});
    }
    return words;
  }

  test::RunResult Run(const std::string& first, const Words& more,
                      const std::string& openings = kThreeMoves) {
    return test::RunProgram(Command(first, Faulty(), more, openings));
  }

  test::RunResult Resume(Words more = {}) {
    more.insert(more.begin(), {"match", "--json", "--resume", folder_});
    return test::RunQubic(more);
  }

  std::string GamePath(int number) const {
    return absl::StrFormat("%s/games/%06d.txt", folder_, number);
  }

  const test::TempDir dir_;
  const std::string folder_ = dir_.Path("match");
};

}  // namespace qubic::match_test
