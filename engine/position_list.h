// Lists of positions, plain or as CSV or JSON: suites, openings, `solve`'s
// input.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/notation.h"

namespace qubic {

struct ListedPosition {
  Position position;
  std::string label;  // The first word after the position, if any.
};

// A line, a row or a JSON object, and the position that it gives.
struct ListEntry {
  Place place;
  absl::StatusOr<ListedPosition> listed;
};

struct ListReading {
  std::function<bool(const ListEntry&)> take;  // False stops the reading.
  std::function<void(const Warning&)> warn;
  NearMisses near_misses = NearMisses::kRefuse;
  bool bare_moves = false;  // Whether moves alone are an entry, as in openings.
};

// Hands over each entry as it arrives. It fails only if the file cannot be
// read.
absl::Status ReadList(const std::string& path, const ListReading& reading);
void ParseList(std::string_view bytes, const std::string& source,
               const ListReading& reading);

}  // namespace qubic
