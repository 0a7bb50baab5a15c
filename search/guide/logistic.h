// The guide speaks in log-odds.
#ifndef QUBIC_SEARCH_GUIDE_LOGISTIC_H_
#define QUBIC_SEARCH_GUIDE_LOGISTIC_H_

#include <cmath>

namespace qubic {

inline float Logistic(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace qubic

#endif  // QUBIC_SEARCH_GUIDE_LOGISTIC_H_
