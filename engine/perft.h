// Counts move sequences, to compare this engine's rules with another's.
#pragma once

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
