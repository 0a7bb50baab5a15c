#include "search/teaching/fair_openings.h"

#include <set>
#include <utility>

#include "engine/symmetry.h"
#include "search/opening_table.h"

namespace qubic {

std::vector<Game> FairOpenings() {
  constexpr int kMoves = 3;
  std::vector<Game> games = {Game()};
  std::set<Position> seen;
  for (int played = 0; played < kMoves; ++played) {
    for (const Game& game : std::exchange(games, {})) {
      for (const Cell move : CellsOf(DistinctMoves(game.position()))) {
        const Position next = Canonical(game.position().After(move)).position;
        if (seen.insert(next).second)
          games.emplace_back(game).Play(move).IgnoreError();
      }
    }
  }
  const OpeningTable table = BuiltInOpeningTable();
  std::erase_if(games, [&](const Game& game) {
    return !table.LookUp(game.position()).value.Is(Value::kDraw);
  });
  return games;
}

}  // namespace qubic
