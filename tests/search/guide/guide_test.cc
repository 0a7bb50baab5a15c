// The network that steers the solver.
#include <gtest/gtest.h>

#include "engine/symmetry.h"
#include "search/guide/guide_estimates.h"
#include "search/guide/guide_weights.h"
#include "search/support/cpu_path.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

TEST(Guide, GivesEquivalentMovesTheSameProofNumbers) {
  const Position position = test::Played("000 111 013 222 321");
  const auto estimate = [](const Position& at) {
    return QUBIC_HOT(EstimateMoves)(BuiltInGuide(),
                                    {at.own(), at.other(), true}, at.empty());
  };
  const NumbersOfEachMove numbers = estimate(position);
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; symmetry += 7) {
    const NumbersOfEachMove images = estimate(MapPosition(symmetry, position));
    for (const Cell move : CellsOf(position.empty())) {
      ASSERT_NEAR(
          images[MapCell(symmetry, move)].success / numbers[move].success, 1,
          1e-3);
    }
  }
}

}  // namespace
}  // namespace qubic
