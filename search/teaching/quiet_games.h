// Seeded random games without blunders, for openings, tuning and benchmarks.
#pragma once

#include <cstdint>
#include <random>

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic {

// A random player compares up to this many candidate moves, and takes the most
// active: the one on the most open lines, with more weight for those that have
// marks.
inline constexpr int kMostCandidates = 6;

// The most active of `candidates` random moves, or a block if there is a
// threat.
Cell ActiveMove(const Position& position, int candidates,
                std::mt19937_64& random);

// Such a move, drawn again until it allows no forced sequence; or kNoCell.
Cell SafeActiveMove(const Position& position, int candidates,
                    std::mt19937_64& random);

// The same seed gives the same positions on every platform.
class QuietGames {
 public:
  static constexpr int kMostMarks = 48;

  explicit QuietGames(uint64_t seed) : random_(seed) {}

  // A position after `marks` moves, none of which allowed a forced sequence.
  // The mover faces no threat, and has a move that allows none either.
  Position Next(int marks);

  // From `least` to `most`.
  int Between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace qubic
