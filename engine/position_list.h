// Lists of positions in one-line notation: suites, openings, input to `solve`.
#ifndef QUBIC_ENGINE_POSITION_LIST_H_
#define QUBIC_ENGINE_POSITION_LIST_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/line_decoder.h"
#include "engine/notation.h"
#include "engine/position.h"

namespace qubic {

struct ListedPosition {
  Position position;
  std::string label;  // The first word after the position, if any.
};

// One line: plain, CSV or JSON. A comment, blank line or header gives nothing.
absl::StatusOr<std::optional<ListedPosition>> ParseListLine(
    const TextLine& line, const std::string& source,
    NearMisses near_misses = NearMisses::kRefuse);

// A whole list. The first bad line is an error.
absl::StatusOr<std::vector<ListedPosition>> ParsePositionList(
    std::string_view bytes, const std::string& source);
absl::StatusOr<std::vector<ListedPosition>> ReadPositionList(
    const std::string& path);

}  // namespace qubic

#endif  // QUBIC_ENGINE_POSITION_LIST_H_
