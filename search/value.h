// The exact value of a position, for the mover.
#ifndef QUBIC_SEARCH_VALUE_H_
#define QUBIC_SEARCH_VALUE_H_

#include <cstdint>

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
  constexpr ValueRange operator-() const { return {-at_most, -at_least}; }
  constexpr bool operator==(const ValueRange&) const = default;
};

constexpr const char* ValueName(Value value) {
  if (value == Value::kDraw) return "draw";
  return value == Value::kWin ? "win" : "loss";
}

// "unknown" unless the value is settled.
constexpr const char* ValueName(ValueRange range) {
  return range.settled() ? ValueName(range.at_least) : "unknown";
}

}  // namespace qubic

#endif  // QUBIC_SEARCH_VALUE_H_
