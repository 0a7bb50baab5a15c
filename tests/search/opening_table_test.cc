// The built-in values of the openings.
#include "search/opening_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "search/move_solver.h"
#include "search/solver.h"
#include "search/training/first_positions.h"
#include "tests/support/certificates.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

OpeningTable::Entry EntryOf(const Position& position) {
  return BuiltInOpeningTable().Find(position).value();
}

TEST(OpeningTable, HoldsEveryPositionOfOneToFourMovesAndNothingElse) {
  std::vector<OpeningTable::Entry> entries;
  std::vector<size_t> counts;
  for (int plies = 1; plies <= 4; ++plies) {
    const std::vector<Position> positions = PositionsAfter(plies);
    counts.push_back(positions.size());
    for (const Position& position : positions)
      entries.push_back(EntryOf(position));
  }
  EXPECT_EQ(counts, (std::vector<size_t>{2, 35, 757, 20851}));
  EXPECT_TRUE(OpeningTable::Text(entries) == BuiltInOpeningTableText());
}

TEST(OpeningTable, EachValueAndMoveFollowsFromTheChildren) {
  for (int plies = 1; plies <= 3; ++plies) {
    for (const Position& position : PositionsAfter(plies)) {
      Value best = Value::kLoss;
      for (const Cell move : CellsOf(position.empty())) {
        best = std::max(best, -EntryOf(position.After(move)).value);
      }
      const OpeningTable::Entry entry = EntryOf(position);
      ASSERT_EQ(entry.value, best) << testing::PrintToString(position);
      ASSERT_EQ(-EntryOf(position.After(entry.move)).value, best);
    }
  }
}

// In any orientation. A draw takes too long to prove here, but a short search
// must not refute one.
TEST(OpeningTable, ASeededSampleIsProvenAgainAndChecked) {
  const auto solver =
      *Solver::Create({.hash_bytes = 8 << 20, .use_book = false});
  test::Random random(1);
  int checked = 0;
  for (int round = 0; round < 150; ++round) {
    const Position position = test::RandomPosition(random, 4);
    SCOPED_TRACE(testing::PrintToString(position));
    const OpeningTable::Entry entry = EntryOf(position);
    const Position next = position.After(entry.move);
    const ValueRange value = solver->Solve(next, {.nodes = 2000}).value;
    ASSERT_TRUE(value.Allows(-entry.value));
    if (!value.settled()) continue;
    ASSERT_EQ(FlawOf(*solver->Certify(next, value)), "");
    ++checked;
  }
  EXPECT_GE(checked, 100);
}

TEST(OpeningTable, IgnoresColoursButNotCounts) {
  const Position position = test::Played("000 111 003");
  const Position swapped(position.marks(Player::kO), position.marks(Player::kX),
                         Player::kX);
  EXPECT_EQ(EntryOf(swapped).value, EntryOf(position).value);
  EXPECT_FALSE(BuiltInOpeningTable().Find(position.AfterPass()));
  EXPECT_FALSE(BuiltInOpeningTable().Find(
      test::Played("000 111").AfterPass().After(3).AfterPass().After(5)));
  EXPECT_FALSE(OpeningTable::Open("# qubic-opening-table 2\n"));
}

TEST(OpeningTable, SettlesEveryMoveWithNoSearchUnlessTheBookIsOff) {
  const Position position = test::Played("000 111 001");
  for (const bool use_book : {true, false}) {
    const auto solver =
        *Solver::Create({.hash_bytes = 1 << 20, .use_book = use_book});
    MoveSolver moves(*solver, position);
    moves.Solve({.nodes = 1});
    EXPECT_EQ(moves.unsettled() == 0, use_book);
    EXPECT_EQ(moves.solution().nodes == 0, use_book);
  }
}

}  // namespace
}  // namespace qubic
