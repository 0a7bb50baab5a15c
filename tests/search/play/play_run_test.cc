// How play shares its time, and heeds its parts.
#include "search/play/play_run.h"

#include <gtest/gtest.h>

#include "tests/support/positions.h"

namespace qubic {
namespace {

// Likes one move, whatever it is worth.
class Stubborn : public Lookahead {
 public:
  explicit Stubborn(Cell favourite) : favourite_(favourite) {}

  void Begin() override { nodes_ = 0; }
  void Search(const RootMoves&, const Budget& budget) override {
    nodes_ += budget.nodes;
  }
  bool finished() const override { return false; }
  Cell Favourite(const RootMoves&) const override { return favourite_; }
  uint64_t nodes() const override { return nodes_; }

 private:
  Cell favourite_;
  uint64_t nodes_ = 0;
};

TEST(PlayRun, TheLookaheadDecidesAmongUnsettledMovesAtAnyMultiPv) {
  const Position position = test::Played("001 233");
  SearchLimits limits;
  limits.nodes = 1000;
  for (const int wanted : {1, 2, kCellCount}) {
    for (const Cell favourite : CellsOf(test::Cells("000 010 111"))) {
      const auto table = *ScoreTable::Create(1 << 16);
      const auto solver =
          *Solver::Create({.hash_bytes = 1 << 20, .use_book = false});
      AlphaBeta alpha_beta(*table);
      Stubborn lookahead(favourite);
      SearchControl control;
      control.Begin(/*pondering=*/false);
      HelperThreads beside;
      const SearchReport report =
          PlayRun(
              {alpha_beta, solver.get(), lookahead, control, beside, 1, limits},
              RootMoves(position, position.empty(), wanted))
              .Finish();
      ASSERT_FALSE(report.score.proven());
      EXPECT_EQ(report.best_move(), favourite) << wanted;
    }
  }
}

}  // namespace
}  // namespace qubic
