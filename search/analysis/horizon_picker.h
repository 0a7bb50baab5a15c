// Chooses the horizons at which to ask "does the winner win within so many
// moves?", until a distance is exact.
#pragma once

#include <cstdint>

#include "search/distance.h"
#include "search/solution.h"

namespace qubic {

// A distance N needs two proofs. It is cheap to show that N moves are enough.
// It costs far more to show that N - 1 are too few, and still about half as
// much for N - 2. So no horizon is refuted until the next is known to be
// enough: the guess climbs past those that merely look too near, stops at the
// first win, and comes down from there. If it has climbed too far, it stops
// trusting the looks and cuts the range between the bounds instead.
class HorizonPicker {
 public:
  struct Turn {
    int horizon;
    uint64_t nodes;
    bool is_guess = false;
  };

  // `known` is not exact.
  Turn Next(const Distance& known) const;
  // `answer` is DecideWithin's, where `winner_moves` says whose turn it was.
  void Learn(Turn turn, bool winner_moves, const Solution& answer);

  uint64_t nodes() const { return nodes_; }

 private:
  int guess_ = 1;
  bool has_won_ = false;
  bool overshot_ = false;
  uint64_t nodes_ = 0;
  uint64_t nodes_at_guess_ = 0;
  uint64_t nodes_below_guess_ = 0;
};

}  // namespace qubic
