// Reading the positions that a match's games begin from.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/position.h"

namespace qubic::match {

// The text of positions/openings.txt, which ships inside the program.
std::string_view DefaultOpenings();

// The openings of a file in its order, or with no path the built-in ones. It
// is a list of positions, in which a line may also be moves alone. Throws a
// cli::Failure.
std::vector<Position> ReadOpenings(const std::optional<std::string>& path);

}  // namespace qubic::match
