// The exact value of a position, for the mover.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "engine/lines.h"
#include "engine/position.h"

namespace qubic {

enum class Value : int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

// The same result as the other side sees it.
constexpr Value operator-(Value value) {
  return static_cast<Value>(-static_cast<int>(value));
}

// What is proven about a value. The default is nothing.
struct ValueRange {
  Value at_least = Value::kLoss;
  Value at_most = Value::kWin;

  constexpr bool settled() const { return at_least == at_most; }
  constexpr bool Is(Value value) const {
    return settled() && at_least == value;
  }
  // A win or a loss, which have a distance.
  constexpr bool decisive() const {
    return Is(Value::kWin) || Is(Value::kLoss);
  }
  constexpr bool Allows(Value value) const {
    return at_least <= value && value <= at_most;
  }
  // What both prove together.
  constexpr ValueRange operator&(ValueRange other) const {
    return {std::max(at_least, other.at_least),
            std::min(at_most, other.at_most)};
  }
  constexpr ValueRange operator-() const { return {-at_most, -at_least}; }
  constexpr bool operator==(const ValueRange&) const = default;
};

// A yes-or-no question about the mover. Often far cheaper than the value.
enum class Goal { kWin, kAvoidLoss };

// From the answers so far: does the mover win, and does he avoid losing?
constexpr ValueRange ValueFromAnswers(std::optional<bool> wins,
                                      std::optional<bool> holds) {
  if (wins == true) return {Value::kWin, Value::kWin};
  if (holds == false) return {Value::kLoss, Value::kLoss};
  return {holds == true ? Value::kDraw : Value::kLoss,
          wins == false ? Value::kDraw : Value::kWin};
}

// Of a finished game. Where both sides have a line, nothing is known.
constexpr ValueRange FinalValue(const Position& position) {
  const bool own_line = CompleteLine(position.own()) != 0;
  const bool other_line = CompleteLine(position.other()) != 0;
  if (own_line && other_line) return {};
  return ValueFromAnswers(own_line, !other_line);
}

constexpr const char* ValueName(Value value) {
  if (value == Value::kDraw) return "draw";
  return value == Value::kWin ? "win" : "loss";
}

// "unknown" unless the value is settled.
constexpr const char* ValueName(ValueRange range) {
  return range.settled() ? ValueName(range.at_least) : "unknown";
}

}  // namespace qubic
