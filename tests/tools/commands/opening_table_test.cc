// `qubic opening-table`, through the real program.
#include "search/opening_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "search/training/first_positions.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace qubic {
namespace {

// All but one part are left as an earlier run would have written them.
TEST(OpeningTableCommand, SolvesOnlyWhatIsMissingAndDerivesTheParents) {
  const test::TempDir dir;
  const std::vector<Position> positions = PositionsAfter(2);
  for (size_t i = 1; i < positions.size(); ++i) {
    const std::string number = std::to_string(1001 + i).substr(1);
    dir.Write(
        "2-" + number + ".txt",
        OpeningTable::Text({BuiltInOpeningTable().Find(positions[i]).value()}));
  }
  dir.Write("2-001.txt", "damaged");
  const auto written_at = [&] {
    return std::filesystem::last_write_time(dir.Path("2-002.txt"));
  };
  const auto before = written_at();
  const auto result = test::RunQubic({"opening-table", "--plies", "2", "--dir",
                                      dir.path(), "--out", dir.Path("table")});
  EXPECT_EQ(result.out,
            "After move 1: 2 X wins, 0 draws, 0 O wins\nAfter move 2: 35 X "
            "wins, 0 draws, 0 O wins\n");
  EXPECT_EQ(test::Lines(test::Contents(dir.Path("table"))).size(), 1 + 37);
  EXPECT_THAT(test::Contents(dir.Path("2-001.txt")), testing::EndsWith("W\n"));
  EXPECT_TRUE(written_at() == before);
  EXPECT_EQ(test::RunQubic({"opening-table", "--dir", dir.path()}).exit_status,
            2);
}

}  // namespace
}  // namespace qubic
