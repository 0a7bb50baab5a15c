// How long a won or lost game lasts.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "search/value.h"

namespace qubic {

// What is proven about the number of moves that the mover still makes, when the
// winner hurries and the loser holds out. A win at once is 1, a fork that works
// is 2, and facing two threats is 1. The default is nothing.
struct Distance {
  int at_least = 0;
  std::optional<int> within{};

  static constexpr Distance Exactly(int moves) { return {moves, moves}; }

  constexpr std::optional<int> exact() const {
    return within == at_least ? within : std::nullopt;
  }
  // Whether it is proven to be the shorter.
  constexpr bool Below(const Distance& other) const {
    return within && *within < other.at_least;
  }
  // What both prove together.
  constexpr Distance operator&(const Distance& other) const {
    const bool nearer = other.within && (!within || *other.within < *within);
    return {std::max(at_least, other.at_least), nearer ? other.within : within};
  }
  constexpr Distance operator+(int moves) const {
    return {at_least + moves,
            within ? std::optional(*within + moves) : std::nullopt};
  }
  constexpr bool operator==(const Distance&) const = default;
};

// A move's distance counts that move. So it is the next position's if it loses,
// and one more if it wins.
constexpr Distance DistanceOfMove(ValueRange value_of_move,
                                  const Distance& after) {
  return after + (value_of_move.Is(Value::kWin) ? 1 : 0);
}
constexpr Distance DistanceAfterMove(ValueRange value_of_move,
                                     const Distance& of_move) {
  Distance after = of_move + (value_of_move.Is(Value::kWin) ? -1 : 0);
  after.at_least = std::max(after.at_least, 0);
  return after;
}

// "in 7", "in 7 to 11", "in 7 or more" or "within 11"; empty if nothing is
// known.
inline std::string DistanceText(const Distance& distance) {
  if (distance.at_least == 0) {
    return distance.within.value_or(0) == 0
               ? ""
               : "within " + std::to_string(*distance.within);
  }
  const std::string least = "in " + std::to_string(distance.at_least);
  if (distance.exact()) return least;
  return least + (distance.within ? " to " + std::to_string(*distance.within)
                                  : " or more");
}

}  // namespace qubic
