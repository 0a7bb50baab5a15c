// Reading the positions that a match's games begin from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/position.h"

namespace qubic::match {

// The openings of a file in its order, or with no path the built-in ones. It
// is a list of positions, in which a line may also be moves alone.
absl::StatusOr<std::vector<Position>> ReadOpenings(
    const std::optional<std::string>& path);

}  // namespace qubic::match
