// Powers and logarithms by plain arithmetic, to about five digits. Those of the
// standard library differ between systems in their last bit, and training would
// grow that into other weights.
#pragma once

#include <algorithm>
#include <cmath>

namespace qubic::exact {

inline constexpr float kLn2 = 0.69314718F;

inline float Exp2(float x) {
  x = std::clamp(x, -100.0F, 100.0F);
  const float whole = std::floor(x + 0.5F);
  const float y = (x - whole) * kLn2;
  const float series = 1 + y * (1 + y / 2 * (1 + y / 3 * (1 + y / 4)));
  return std::ldexp(series, static_cast<int>(whole));
}

inline float Log2(float x) {
  int whole = 0;
  const float fraction = std::frexp(x, &whole);
  const float y = (fraction - 1) / (fraction + 1);
  const float series = 1 + y * y * (1.0F / 3 + y * y * (0.2F + y * y / 7));
  return static_cast<float>(whole) + 2 * y * series / kLn2;
}

inline float Chance(float log_odds) { return 1 / (1 + Exp2(-log_odds / kLn2)); }

}  // namespace qubic::exact
