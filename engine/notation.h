// A position as text: the five lines of a board file, or one-line notation.
#ifndef QUBIC_ENGINE_NOTATION_H_
#define QUBIC_ENGINE_NOTATION_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/diagnostic.h"
#include "engine/line_decoder.h"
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

// Reads the non-blank lines of a board file.
absl::StatusOr<Position> ParseBoard(const std::vector<TextLine>& lines,
                                    const std::string& source,
                                    NearMisses near_misses);

// Whether `text` is mostly cells, near misses included.
bool LooksLikeRow(std::string_view text);

// Why no alternating game, whoever began, reaches these mark counts, if so.
std::optional<std::string> UnreachableCounts(const Position& position);

}  // namespace qubic

#endif  // QUBIC_ENGINE_NOTATION_H_
