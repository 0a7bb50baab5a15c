#include "search/teaching/fair_openings.h"

#include "engine/symmetry.h"
#include "gtest/gtest.h"
#include "search/opening_table.h"
#include "search/openings/first_positions.h"

namespace qubic::test {
namespace {

TEST(FairOpenings, AreTheTablesDrawsAfterThreeMoves) {
  std::multiset<Position> draws;
  for (const Position& position : PositionsAfter(3)) {
    if (BuiltInOpeningTable().LookUp(position).value.Is(Value::kDraw))
      draws.insert(position);
  }
  std::multiset<Position> offered;
  for (const Game& game : FairOpenings()) {
    EXPECT_EQ(game.start(), Position());
    offered.insert(Canonical(game.position()).position);
  }
  EXPECT_EQ(offered, draws);
  EXPECT_EQ(offered.size(), 109);
}

}  // namespace
}  // namespace qubic::test
