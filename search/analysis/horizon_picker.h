// Chooses the horizons at which to ask "does the winner win within so many
// moves?", until a distance is exact.
#pragma once

#include <algorithm>
#include <cstdint>

#include "search/distance.h"
#include "search/solution.h"
#include "search/threats/question.h"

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
  Turn Next(const Distance& known) const {
    const int least = std::max(known.at_least, 1);
    const int most = known.within.value_or(kNoHorizon + 1) - 1;
    const int guess = overshot_ ? least + (most - least + 1) / kPartsOfRange
                                : std::max(std::min(guess_, most), least);
    if (least < guess &&
        (nodes_below_guess_ + kFirstNodes) * kNodesPerLowerNode < nodes_) {
      return {least, kFirstNodes + nodes_below_guess_ / 2};
    }
    const bool can_climb = guess != most && !overshot_;
    return {guess, kFirstNodes + (can_climb ? nodes_at_guess_ : nodes_) / 2,
            true};
  }

  // `answer` is DecideWithin's, where `winner_moves` says whose turn it was.
  void Learn(Turn turn, bool winner_moves, const Solution& answer) {
    nodes_ += std::max<uint64_t>(answer.nodes, 1);
    if (!turn.is_guess) {
      nodes_below_guess_ += answer.nodes;
      return;
    }
    if (answer.distance.within) {
      overshot_ = has_won_ || turn.horizon == kNoHorizon;
      has_won_ = true;
    }
    const auto [success, failure] = answer.outlook;
    const bool too_near = winner_moves ? success > kOddsAgainstWin * failure
                                       : failure > kOddsAgainstWin * success;
    guess_ = turn.horizon + (too_near ? 1 : 0);
    const bool stays = !too_near && answer.distance == Distance{};
    // Where the signs have been unclear so far, each new guess gets a longer
    // look.
    nodes_at_guess_ = stays ? nodes_at_guess_ + answer.nodes : nodes_ / 4;
  }

 private:
  static constexpr uint64_t kFirstNodes = 40;
  // A horizon looks too near if the win seems so many times as costly to prove
  // as the hold.
  static constexpr float kOddsAgainstWin = 200;
  // The lower bound gets one node in so many, for a search that is cut short.
  static constexpr uint64_t kNodesPerLowerNode = 48;
  // A range is cut a quarter of the way up, since a horizon that is far too
  // near is cheap to refute, while one that is far too distant is not cheap to
  // prove.
  static constexpr int kPartsOfRange = 4;

  int guess_ = 1;
  bool has_won_ = false;
  bool overshot_ = false;
  uint64_t nodes_ = 0;
  uint64_t nodes_at_guess_ = 0;
  uint64_t nodes_below_guess_ = 0;
};

}  // namespace qubic
