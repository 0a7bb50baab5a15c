// The built-in values of the openings.
#include "search/opening_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/lines.h"
#include "search/book.h"
#include "search/move_solver.h"
#include "search/openings/first_positions.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "tests/support/certificates.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

Solution Stored(const Position& position) {
  return BuiltInOpeningTable().LookUp(position);
}

TEST(OpeningTable, HoldsEveryPositionOfUpToFourMovesAndElseOnlyMainLines) {
  std::vector<std::pair<Position, Solution>> entries;
  std::vector<size_t> counts;
  for (int plies = 0; plies <= OpeningTable::kMostMarks; ++plies) {
    const std::vector<Position> positions =
        PositionsAfter(plies, plies <= 4 ? kAllCells : kStrongCells);
    counts.push_back(positions.size());
    for (const Position& position : positions) {
      const Solution stored = Stored(position);
      const bool complete =
          stored.value.Is(Value::kDraw) || stored.distance.exact();
      ASSERT_TRUE(complete || plies == OpeningTable::kMostMarks);
      if (stored.value.settled()) entries.emplace_back(position, stored);
    }
  }
  EXPECT_EQ(counts,
            (std::vector<size_t>{1, 2, 35, 757, 20851, 3242, 12369, 43385}));
  EXPECT_TRUE(OpeningTable::TextOfSolutions(entries) ==
              BuiltInOpeningTableText());
  EXPECT_LT(BuiltInOpeningTableText().size() + BuiltInBookText().size(),
            1'000'000);
}

// Main lines were solved apart from their parents, so they check them.
TEST(OpeningTable, NoMoveDoesBetterThanItsPositionOrWorseThanTheStoredMove) {
  for (int plies = 0; plies <= 6; ++plies) {
    for (const Position& position :
         PositionsAfter(plies, plies <= 3 ? kAllCells : kStrongCells)) {
      SCOPED_TRACE(testing::PrintToString(position));
      const Solution whole = Stored(position);
      for (const Cell move :
           CellsOf(whole.value.settled() ? position.empty() : 0)) {
        const Solution next = Stored(position.After(move));
        if (!next.value.settled()) continue;
        ASSERT_LE(-next.value.at_least, whole.value.at_least);
        ASSERT_TRUE(move != whole.move || -next.value == whole.value);
        if (-next.value != whole.value) continue;
        const Distance own = DistanceOfMove(whole.value, next.distance);
        const bool sooner = own.Below(whole.distance);
        const bool later = whole.distance.Below(own);
        ASSERT_FALSE(whole.value.Is(Value::kWin) ? sooner : later);
        ASSERT_FALSE(move == whole.move && (sooner || later));
      }
    }
  }
}

TEST(OpeningTable, WritesAndReadsEachKindOfBound) {
  const Position position = test::Played("000 111");
  for (const auto& [distance, field] :
       std::vector<std::pair<Distance, std::string>>{{{}, ""},
                                                     {{12, 12}, "12"},
                                                     {{9, 14}, "9-14"},
                                                     {{9}, "9-"},
                                                     {{0, 14}, "-14"}}) {
    const std::string text =
        OpeningTable::TextOfSolutions({{position,
                                        {.value = {Value::kWin, Value::kWin},
                                         .move = 3,
                                         .distance = distance}}});
    EXPECT_TRUE(text.ends_with("W" + field + "\n")) << text;
    EXPECT_EQ(OpeningTable::Open(text).value().LookUp(position).distance,
              distance);
  }
}

TEST(OpeningTable, BelievesNoLineWithADamagedDistance) {
  const Position position = test::Played("000 111");
  std::string line = OpeningTable::TextOfSolutions(
      {{position, {Stored(position).value, Stored(position).move}}});
  line.pop_back();
  for (const char* field : {"0", "x", "12x", "14-9", "9-9", "-", "1-2-3",
                            "99999999999", "40", "-40"}) {
    const std::string text = line + field + "\n";
    EXPECT_FALSE(
        OpeningTable::Open(text).value().LookUp(position).value.settled())
        << field;
  }
}

// Upper bounds are cheap to prove, and so are the lower bounds of short wins.
TEST(OpeningTable, ASeededSampleOfDistancesIsProvenAgainAndChecked) {
  const auto solver =
      *Solver::Create({.hash_bytes = 16 << 20, .use_book = false});
  test::Random random(2);
  for (int checked = 0; checked < 6;) {
    const Position position = test::RandomPosition(random, 4);
    const Solution stored = Stored(position);
    if (!stored.distance.exact() || stored.distance.at_least > 9) continue;
    SCOPED_TRACE(testing::PrintToString(position));
    const Position next = position.After(stored.move);
    const Distance left = DistanceAfterMove(stored.value, stored.distance);
    ASSERT_EQ(solver->Measure(position).distance, stored.distance);
    ASSERT_EQ(FlawOf(*solver->Certify({next, -stored.value, left.within})), "");
    ++checked;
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
    const Solution entry = Stored(position);
    ASSERT_TRUE(entry.value.settled());
    const Position next = position.After(entry.move);
    const ValueRange value = solver->Solve(next, {.nodes = 2000}).value;
    ASSERT_TRUE(value.Allows(-entry.value.at_least));
    if (!value.settled()) continue;
    ASSERT_EQ(FlawOf(*solver->Certify({next, value})), "");
    ++checked;
  }
  EXPECT_GE(checked, 100);
}

TEST(OpeningTable, IgnoresColoursButNotCounts) {
  const Position position = test::Played("000 111 003");
  const Position swapped(position.marks(Player::kO), position.marks(Player::kX),
                         Player::kX);
  EXPECT_TRUE(Stored(position).value.settled());
  EXPECT_EQ(Stored(swapped).value, Stored(position).value);
  EXPECT_EQ(Stored(position.AfterPass()).value, ValueRange{});
  EXPECT_EQ(
      Stored(test::Played("000 111").AfterPass().After(3).AfterPass().After(5))
          .value,
      ValueRange{});
  EXPECT_FALSE(OpeningTable::Open("# qubic-opening-table 3\n"));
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

TEST(OpeningTable, GivesEveryMoveItsDistanceWithNoSearchUpToThreeMoves) {
  const auto solver = *Solver::Create({.hash_bytes = 1 << 20});
  Searcher searcher;
  ASSERT_TRUE(
      searcher.SetOptions({.multi_pv = kCellCount, .own_book = true}).ok());
  SearchLimits limits;
  limits.solve = limits.distance = true;
  limits.nodes = 1;
  for (int plies = 0; plies <= 3; ++plies) {
    for (const Position& position : PositionsAfter(plies)) {
      SCOPED_TRACE(testing::PrintToString(position));
      MoveSolver moves(*solver, position);
      moves.Measure({.nodes = 1});
      ASSERT_EQ(moves.solution().nodes, 0);
      ASSERT_EQ(moves.solution().distance, Stored(position).distance);

      const SearchReport report = searcher.Search(position, limits);
      ASSERT_EQ(report.variations.size(), kCellCount - plies);
      for (const Variation& line : report.variations) {
        ASSERT_TRUE(line.score.value().settled());
        ASSERT_EQ(line.distance, moves.distance(line.move()));
        ASSERT_EQ(line.distance.exact().has_value(),
                  line.score.value().decisive());
      }
    }
  }
}

TEST(OpeningTable, PlayTakesItsFasterWinOnlyWithTimeToProveItAgain) {
  int differing = 0;
  for (const Position& position : PositionsAfter(2)) {
    const Solution stored = Stored(position);
    const auto same = [&](Cell move, Cell other) {
      return Canonical(position.After(move)).position ==
             Canonical(position.After(other)).position;
    };
    if (!stored.distance.exact() || same(stored.move, BookMove(position)))
      continue;
    ++differing;
    const auto played = [&](uint64_t nodes) {
      Searcher searcher;
      EXPECT_TRUE(
          searcher.SetOptions({.hash_megabytes = 2, .own_book = true}).ok());
      SearchLimits limits;
      limits.nodes = nodes;
      return searcher.Search(position, limits).best_move();
    };
    EXPECT_TRUE(same(played(1), BookMove(position)));
    if (stored.distance.at_least <= 14) {
      EXPECT_TRUE(same(played(20'000), stored.move));
    }
  }
  EXPECT_GE(differing, 3);
}

}  // namespace
}  // namespace qubic
