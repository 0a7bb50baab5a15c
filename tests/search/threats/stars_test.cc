// What the stars say of each cell, against counting the marks of each line.
#include "search/threats/stars.h"

#include <gtest/gtest.h>

#include "tests/support/positions.h"

namespace qubic::portable {
namespace {

// The other empty cells of the lines through `cell` with so many of the mover's
// marks and none of the opponent's.
Bitboard Beside(const Position& position, Cell cell, int marks) {
  Bitboard cells = 0;
  for (const Bitboard line : kLines) {
    if (Contains(line, cell) && Count(line & position.own()) == marks &&
        (line & position.other()) == 0) {
      cells |= line;
    }
  }
  return cells & position.empty() & ~Bit(cell);
}

TEST(Stars, AgreeWithCountingEachLine) {
  test::Random random(1);
  int forks = 0;
  for (int round = 0; round < 500; ++round) {
    const Position position = test::RandomPosition(random, 2 + round % 40);
    const Cell last = AnyOf(position.own(), random);
    const Stars own = Stars::Of(position.own() & ~Bit(last)).With(last);
    const Stars other = Stars::Of(position.other());
    const Bitboard wins = CompletingCells(position.own(), position.other());
    ASSERT_EQ(WinningCells(own, other), wins);
    for (const Cell cell : CellsOf(position.empty() & ~wins)) {
      const Gains gains = GainsAt(cell, own, other);
      ASSERT_EQ(gains.wins, Beside(position, cell, 2));
      ASSERT_EQ(gains.threats, Beside(position, cell, 1));
      ASSERT_EQ(Contains(ThreatCells(own, other), cell), gains.wins != 0);
      ASSERT_EQ(Contains(ForkCells(own, other), cell), HasSeveral(gains.wins));
      forks += HasSeveral(gains.wins) ? 1 : 0;
    }
  }
  EXPECT_GT(forks, 100);
}

}  // namespace
}  // namespace qubic::portable
