// The guide speaks in log-odds.
#pragma once

#include <cmath>

namespace qubic {

inline float Logistic(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace qubic
