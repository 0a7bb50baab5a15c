// What a search has found so far.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "search/distance.h"
#include "search/score.h"

namespace qubic {

// One of the mover's moves, and how play may go on.
struct Variation {
  Score score;           // Of this move, for the player who makes it.
  std::vector<Cell> pv;  // Never empty, and legal to its end.
  // Of the search that gave an estimate. A search that ends midway through a
  // depth, or changes its favourite late, leaves some from other depths.
  std::optional<int> depth{};
  Distance distance{};  // Of a win or a loss; `within` is also the score's.

  Cell move() const { return pv.front(); }
};

struct SearchReport {
  // Best first: SearchOptions::multi_pv of them, or as many as there are moves.
  // Empty only on a finished game.
  std::vector<Variation> variations;
  // Of the position, with the mover held to SearchLimits::moves. It can be
  // unproven when the first variation is proven: a draw, while another move may
  // still win. On a finished game it is the result, unless both have a line.
  Score score;

  int depth = 0;  // The deepest finished.
  int selective_depth = 0;
  uint64_t nodes = 0;
  std::chrono::microseconds elapsed{0};
  int permille_full = 0;
  // In the last report: Stop ended the search before its limits did.
  bool stopped = false;
  Distance distance{};  // Of the position, as in a variation.
  // The mover is proven to have no win within SearchLimits::mate_plies.
  bool no_mate = false;
  // In the last report: if the machine could not give what the options ask for,
  // a message that says what was used. Show it to the user.
  std::string shortage{};

  Cell best_move() const {
    return variations.empty() ? kNoCell : variations.front().move();
  }
  uint64_t nodes_per_second() const {
    const double seconds = std::chrono::duration<double>(elapsed).count();
    if (seconds <= 0) return 0;
    return static_cast<uint64_t>(static_cast<double>(nodes) / seconds);
  }
};

}  // namespace qubic
