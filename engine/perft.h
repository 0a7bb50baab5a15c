// Counts move sequences, to compare this engine's rules with another's.
#ifndef QUBIC_ENGINE_PERFT_H_
#define QUBIC_ENGINE_PERFT_H_

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/position.h"

namespace qubic {

// The number of ways to play exactly `depth` legal moves. `keep_going` is asked
// every few milliseconds, and there is no count once it has said no.
std::optional<uint64_t> Perft(const Position& position, int depth,
                              const std::function<bool()>& keep_going);

}  // namespace qubic

#endif  // QUBIC_ENGINE_PERFT_H_
