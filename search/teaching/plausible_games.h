// Seeded random games between players who make mistakes, for data sets,
// exercises and grading.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <utility>

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic {

// The players take a win, block a threat, and favour cells on open lines. On a
// share of their moves, which is drawn for each game, they are also alert: they
// follow a forced sequence of their own, and avoid the opponent's. The solver
// has no part in it, and a seed gives the same games on every platform.
class PlausibleGames {
 public:
  static constexpr int kMostMarks = kCellCount - 1;
  // Earlier positions are expensive to solve, and later ones nearly all
  // trivial.
  static constexpr std::pair<int, int> kUsualMarks = {12, 40};

  explicit PlausibleGames(uint64_t seed) : random_(seed) {}
  // For tests of a player: games that no seed of the constructor leads to.
  static PlausibleGames HeldOut(uint64_t seed);

  // An unfinished position from a new game. Each number of marks from `least`
  // to `most` is as likely.
  Position Next(int least, int most);
  // A measure of the work so far. Most games end too early for a late position.
  uint64_t moves_played() const { return moves_played_; }

 private:
  std::optional<Position> Play(int marks);

  std::mt19937_64 random_;
  uint64_t moves_played_ = 0;
};

}  // namespace qubic
