// What a search says about a position or a move: a proof or an estimate.
#pragma once

#include <algorithm>
#include <optional>

#include "search/value.h"

namespace qubic {

// Always from the side of the player to move. The default is an estimate of 0.
class Score {
 public:
  static constexpr int kMaxEstimate = 10000;
  static constexpr int kProvenWin = 20000;

  constexpr Score() = default;

  // `bounds` is what is proven so far, and clips the estimate.
  static constexpr Score Estimate(int estimate, ValueRange bounds = {}) {
    const int low = bounds.at_least == Value::kLoss ? -kMaxEstimate : 0;
    const int high = bounds.at_most == Value::kWin ? kMaxEstimate : 0;
    return {bounds, std::clamp(estimate, low, high), std::nullopt};
  }
  // The line is complete after at most `plies` moves of both sides together.
  static constexpr Score WinWithin(int plies) {
    return {Exactly(Value::kWin), 0, plies};
  }
  static constexpr Score LossWithin(int plies) {
    return {Exactly(Value::kLoss), 0, plies};
  }

  constexpr ValueRange value() const { return value_; }
  constexpr bool proven() const { return value_.settled(); }

  // Only a win or a loss of known length has these; 0 on a finished game.
  constexpr std::optional<int> plies() const { return plies_; }
  // The same length in the mover's own moves.
  constexpr std::optional<int> moves() const {
    if (!plies_) return std::nullopt;
    return (*plies_ + 1) / 2;
  }

  // Within kMaxEstimate either way, or if proven, 0 or kProvenWin either way.
  constexpr int centipawns() const {
    return proven() ? static_cast<int>(value_.at_least) * kProvenWin
                    : estimate_;
  }

  constexpr bool operator==(const Score&) const = default;

 private:
  constexpr Score(ValueRange value, int estimate, std::optional<int> plies)
      : value_(value), estimate_(estimate), plies_(plies) {}
  static constexpr ValueRange Exactly(Value value) { return {value, value}; }

  ValueRange value_;
  int estimate_ = 0;
  std::optional<int> plies_;
};

}  // namespace qubic
