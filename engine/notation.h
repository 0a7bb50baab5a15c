// A position as text, in one-line notation.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/diagnostic.h"
#include "engine/position.h"

namespace qubic {

// What to do about near misses such as 'x', '0', '.' and other layouts.
enum class NearMisses {
  kRefuse,
  kRefuseAndOfferLenient,  // For commands that have --lenient.
  kAccept,
};

// "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O".
std::string ToNotation(const Position& position);

// `place` is where `text` begins; errors count their column from there.
absl::StatusOr<Position> ParseNotation(
    std::string_view text, const Place& place = {"", 1, 1},
    NearMisses near_misses = NearMisses::kRefuse);

// Why no alternating game, whoever began, reaches these mark counts, if so.
std::optional<std::string> UnreachableCounts(const Position& position);

}  // namespace qubic
