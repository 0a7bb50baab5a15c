// Plausible games, distinct positions and themes.
#include "tests/support/positions.h"

#include <atomic>
#include <map>
#include <optional>
#include <set>

#include "engine/symmetry.h"
#include "gtest/gtest.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/plausible_games.h"
#include "search/teaching/themes.h"
#include "tests/support/naive.h"

namespace qubic::test {
namespace {

TEST(PlausibleGames, GivesUnfinishedPositionsWithEachNumberOfMarks) {
  PlausibleGames games(1);
  for (const int marks : {0, 1, 7, 30, PlausibleGames::kMostMarks}) {
    const Position position = games.Next(marks, marks);
    EXPECT_FALSE(position.finished());
    EXPECT_EQ(Count(position.marks(Player::kX)), (marks + 1) / 2);
    EXPECT_EQ(Count(position.marks(Player::kO)), marks / 2);
  }
}

TEST(PlausibleGames, HeldOutGamesRepeatAndAreThoseOfNoOtherStream) {
  std::set<Position> seen;
  for (const uint64_t seed : {uint64_t{0}, uint64_t{1}, uint64_t{1} << 32}) {
    EXPECT_EQ(PlausibleGames::HeldOut(seed).Next(20, 20),
              PlausibleGames::HeldOut(seed).Next(20, 20));
    for (PlausibleGames games :
         {PlausibleGames(seed), PlausibleGames::HeldOut(seed)}) {
      for (int i = 0; i < 10; ++i)
        EXPECT_TRUE(seen.insert(games.Next(20, 20)).second);
    }
  }
}

TEST(DistinctPositions, EndsWhenItIsNotWorthTrying) {
  PlausibleGames games(1);
  const std::atomic<bool> stop = false;
  DistinctPositions positions([&] { return games.Next(20, 20); }, stop);
  EXPECT_FALSE(
      positions.Next([](const Position&) { return std::optional<int>(); },
                     [&] { return games.moves_played() < 200; }));
  EXPECT_GT(positions.count(), 0);
  EXPECT_LE(positions.count(), 10);
}

TEST(DistinctPositions, GivesEachClassOnceAndThenEnds) {
  Random random(2);
  const std::atomic<bool> stop = false;
  DistinctPositions positions([&] { return RandomPosition(random, 2); }, stop);
  std::set<Position> classes;
  const auto any = [](const Position& each) { return std::optional(each); };
  while (const std::optional<Position> position = positions.Next(any)) {
    EXPECT_TRUE(classes.insert(Canonical(*position).position).second);
  }
  EXPECT_EQ(classes.size(), 35);
}

// A search that was cut short may have let the position through.
TEST(DistinctPositions, DropsWhatPassedTheFilterWhileItWasStopped) {
  Random random(2);
  std::atomic<bool> stop = false;
  DistinctPositions positions([&] { return RandomPosition(random, 9); }, stop);
  EXPECT_FALSE(positions.Next([&](const Position& position) {
    stop = positions.count() == 3;
    return stop ? std::optional(position) : std::nullopt;
  }));
  EXPECT_EQ(positions.count(), 3);
}

// Whether the mover wins by threats within `length` moves, by the naive rules.
bool WinsByThreats(const NaiveBoard& board, int length, Bitboard first_moves) {
  if (board.Wins() != 0) return (board.Wins() & first_moves) != 0;
  if (length == 1) return false;
  for (const Point move : board.EmptyPoints()) {
    if (!Contains(first_moves, move.cell())) continue;
    const NaiveBoard next = board.After(move);
    if (next.Blocks() == 0 || next.Wins() != 0) continue;
    const Cell block = First(next.Blocks());
    const Point reply{LayerOf(block), RowOf(block), ColumnOf(block)};
    if (WinsByThreats(next.After(reply), length - 1, kAllCells)) return true;
  }
  return false;
}

TEST(Themes, ASequenceHasEveryFirstMoveThatIsAsQuick) {
  const auto solver = Solver::Create({.hash_bytes = 1 << 20});
  PlausibleGames games(3);
  int several = 0;
  for (int found = 0; found < 12;) {
    const Position position = games.Next(14, 24);
    const int length = 2 + found % 2;
    const auto exercise =
        AsExercise(position, {Theme::kSequence, length}, **solver, {});
    if (!exercise) continue;
    ++found;
    if (HasSeveral(exercise->answers)) ++several;
    const NaiveBoard board(position);
    EXPECT_FALSE(WinsByThreats(board, length - 1, kAllCells));
    for (const Cell move : CellsOf(position.empty())) {
      EXPECT_EQ(Contains(exercise->answers, move),
                WinsByThreats(board, length, Bit(move)));
    }
  }
  EXPECT_GT(several, 0);
}

TEST(Themes, QuietAndHoldAreExactlyThoseWithOneGoodMove) {
  const auto solver = Solver::Create({.hash_bytes = 1 << 22});
  PlausibleGames games(4);
  std::map<Theme, int> found;
  for (int i = 0; i < 400; ++i) {
    const Position position = games.Next(24, 30);
    std::map<Value, Bitboard> moves;
    for (const Cell move : CellsOf(position.empty())) {
      moves[-(*solver)->Solve(position.After(move)).value.at_least] |=
          Bit(move);
    }
    const auto [value, best] = *moves.rbegin();
    const bool unique = !HasSeveral(best) && AnySequence(position).empty() &&
                        NaiveBoard(position).Blocks() == 0;
    for (const auto& [theme, wanted] : {std::pair(Theme::kQuiet, Value::kWin),
                                        {Theme::kHold, Value::kDraw}}) {
      const auto exercise = AsExercise(position, {theme}, **solver, {});
      ASSERT_EQ(exercise ? exercise->answers : 0,
                unique && value == wanted ? best : 0);
      if (exercise) ++found[theme];
    }
  }
  EXPECT_GT(found[Theme::kQuiet], 0);
  EXPECT_GT(found[Theme::kHold], 0);
}

TEST(Themes, NothingIsOfferedThatTheBudgetLeftUnproven) {
  const auto solver = Solver::Create({.hash_bytes = 1 << 24});
  const Position position = Fen(
      "------O---------/---------O--X---/-OX-OXO--X--X---/O--X------------ X");
  EXPECT_FALSE(AsExercise(position, {Theme::kQuiet}, **solver, {.nodes = 5}));
  EXPECT_EQ(AsExercise(position, {Theme::kQuiet}, **solver, {}).value().answers,
            Cells("003"));
}

}  // namespace
}  // namespace qubic::test
