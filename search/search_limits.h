// What one search is asked to do, and when it must end.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "engine/cell.h"

namespace qubic {

using Milliseconds = std::chrono::milliseconds;

struct PlayerClock {
  std::optional<Milliseconds> remaining;
  Milliseconds increment{0};
};

// The first limit reached ends the search. With none, it ends when nothing is
// left to find out. Any value is safe: a zero or negative one moves at once.
struct SearchLimits {
  std::optional<int> depth;
  std::optional<uint64_t> nodes;
  std::optional<Milliseconds> move_time;
  // Look for a win within this many plies: N of the mover's moves are 2N - 1.
  std::optional<int> mate_plies;

  // Only the mover's clock counts.
  PlayerClock x_clock;
  PlayerClock o_clock;
  std::optional<int> moves_to_go;

  // Hold the result until Stop, even when there is nothing left to search.
  bool infinite = false;
  // The same, until Stop or PonderHit; the time limits run from PonderHit.
  bool ponder = false;

  // Spend everything on the exact value, at full strength. With
  // SearchOptions::multi_pv above 1, settle that many best moves, reporting
  // each as it is settled; kCellCount gives the value of every move.
  bool solve = false;
  // With `solve`, go on until the distances of those moves are exact too.
  bool distance = false;

  // The moves to choose from; all legal ones if none of these is legal.
  Bitboard moves = kAllCells;
};

}  // namespace qubic
