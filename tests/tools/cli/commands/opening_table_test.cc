// `qubic opening-table`, through the real program.
#include "search/opening_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/lines.h"
#include "search/openings/first_positions.h"
#include "search/solver.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tools/cli/commands/opening_table/entries.h"

namespace qubic {
namespace {

// All but one part are left as an earlier run would have written them.
TEST(OpeningTableCommand, SolvesOnlyWhatIsMissingAndDerivesTheParents) {
  const test::TempDir dir;
  const std::vector<Position> positions = PositionsAfter(2);
  for (size_t i = 1; i < positions.size(); ++i) {
    const std::string number = std::to_string(1001 + i).substr(1);
    const Solution stored = BuiltInOpeningTable().LookUp(positions[i]);
    dir.Write("2-" + number + ".txt",
              OpeningTable::TextOfSolutions(
                  {{positions[i], {stored.value, stored.move}}}));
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
  EXPECT_EQ(test::Lines(test::Contents(dir.Path("table"))).size(), 1 + 38);
  EXPECT_THAT(test::Contents(dir.Path("2-001.txt")), testing::EndsWith("W\n"));
  EXPECT_TRUE(written_at() == before);
  EXPECT_EQ(test::RunQubic({"opening-table", "--dir", dir.path()}).exit_status,
            2);
}

// The node limit leaves only bounds, which are kept, and are not worked on
// again until a run with a new folder takes them from the table.
TEST(OpeningTableCommand, GoesOnFromATableOfRelease1AndKeepsBoundsAtTheLimit) {
  const test::TempDir dir;
  const std::string old =
      test::SourcePath("tests/stored/1.1/opening-table.txt");
  const auto run = [&](const std::string& folder, const std::string& from,
                       std::vector<std::string> more) {
    more.insert(more.begin(), {"opening-table", "--plies", "2", "--distance",
                               "--dir", dir.Path(folder), "--from", from});
    return test::RunQubic(more);
  };
  const std::vector<Position> positions = PositionsAfter(2);
  const size_t index =
      std::ranges::find(positions,
                        Canonical(test::Played("000 012")).position) -
      positions.begin();
  const std::string part = std::to_string(index + 1);
  const auto stored = [&](const std::string& folder, const std::string& from) {
    EXPECT_EQ(
        run(folder, from, {"--so-far", "--out", dir.Path("table")}).exit_status,
        0);
    const std::string text = test::Contents(dir.Path("table"));
    EXPECT_EQ(test::Lines(text).size(), 1 + 38);
    return OpeningTable::Open(text).value().LookUp(positions[index]).distance;
  };

  ASSERT_EQ(run("a", old, {"--part", part, "--nodes", "1500"}).exit_status, 0);
  const Distance first = stored("a", old);
  EXPECT_GT(first.at_least, 2);
  EXPECT_FALSE(first.exact());
  ASSERT_EQ(run("a", old, {"--part", part}).exit_status, 0);
  EXPECT_EQ(stored("a", old), first);
  ASSERT_EQ(run("b", dir.Path("table"), {"--part", part, "--nodes", "10000"})
                .exit_status,
            0);
  const Distance second = stored("b", dir.Path("table"));
  EXPECT_NE(second, first);
  EXPECT_EQ(second & first, second);

  const std::string sooner = dir.Write(
      "sooner",
      OpeningTable::TextOfSolutions({{positions[index],
                                      {.value = {Value::kWin, Value::kWin},
                                       .move = First(positions[index].empty()),
                                       .distance = {2, 2}}}}));
  EXPECT_THAT(run("a", sooner, {"--so-far", "--out", dir.Path("table")}).err,
              testing::HasSubstr("contradict each other"));
  EXPECT_THAT(
      run("c", dir.Write("other", "# qubic-book 1\n"), {"--part", "1"}).err,
      testing::HasSubstr("other:1:1: error: expected the line"));
}

// A search that meets the node limit may have only that upper bound.
TEST(OpeningTableCommand, KeepsTheLowerBoundOfAWinWithinThirtyTwoMoves) {
  const auto solver = *Solver::Create({.use_book = false});
  const Position won = test::Played("000 012");
  const Solution solved = solver->Solve(won);
  for (const Position& position : {won, won.After(solved.move)}) {
    Solution found = solver->Solve(position);
    const Solution known = found;
    found.distance = {4, 32};
    const auto checked =
        opening_table::Checked(*solver, position, found, known);
    ASSERT_TRUE(checked.ok()) << checked.status();
    EXPECT_EQ(checked->distance, Distance{4});
    EXPECT_EQ(solver->Solve(position.After(checked->move)).value, -known.value);
  }
}

TEST(OpeningTableCommand, ReplacesItsInputOnlyIfNoEntryIsLost) {
  const test::TempDir dir;
  const std::string table = dir.Path("table");
  const auto run = [&](const std::string& from, const char* plies) {
    return test::RunQubic({"opening-table", "--so-far", "--plies", plies,
                           "--dir", dir.Path("parts"), "--from", from, "--out",
                           table});
  };
  run(test::SourcePath("positions/opening-table.txt"), "2");
  EXPECT_EQ(run(table, "2").exit_status, 0);
  const test::RunResult fewer = run(table, "1");
  EXPECT_EQ(fewer.exit_status, 1);
  EXPECT_THAT(fewer.err, testing::HasSubstr("entries would be lost"));
  EXPECT_EQ(test::Lines(test::Contents(table)).size(), 1 + 38);
}

TEST(OpeningTableCommand, LeavesOutTheEasyOnesOfTheLongestMainLines) {
  const test::TempDir dir;
  const std::string from =
      test::SourcePath("tests/stored/1.1/opening-table.txt");
  ASSERT_EQ(test::RunQubic({"opening-table", "--plies", "1", "--main-lines",
                            "--nodes", "60000", "--from", from, "--dir",
                            dir.path(), "--part", "250"})
                .exit_status,
            0);
  const std::string part = test::Contents(dir.Path("7-main-250.txt"));
  const auto solver = *Solver::Create({.use_book = false});
  const std::vector<Position> positions = PositionsAfter(7, kStrongCells);
  int entries = 0;
  for (size_t i = 249; i < positions.size(); i += 500) {
    solver->Clear();
    const Solution solved = solver->Solve(positions[i], {.nodes = 60'000});
    const bool wanted = solved.value.settled() && solved.nodes >= 10'000;
    EXPECT_EQ(OpeningTable::Open(part).value().LookUp(positions[i]).value,
              wanted ? solved.value : ValueRange{});
    entries += wanted ? 1 : 0;
  }
  EXPECT_GT(entries, 0);
}

}  // namespace
}  // namespace qubic
