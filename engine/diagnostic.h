// Errors and warnings that know where in the input they arose.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"

namespace qubic {

// Lines and columns count from 1, columns in characters. 0 is "not known".
struct Place {
  std::string source;
  int64_t line = 0;
  int column = 0;

  Place AtColumn(int new_column) const { return {source, line, new_column}; }
  // "FILE:LINE:COLUMN", or as much of it as is known.
  std::string ToString() const;
};

struct Warning {
  Place place;
  std::string cause;

  // "FILE:LINE:COLUMN: warning: cause".
  std::string ToString() const;
};

// An error whose message() is `cause` alone; ErrorText adds the place.
absl::Status ErrorAt(const Place& place, const std::string& cause);

// The place given to ErrorAt as text, or "".
std::string ErrorPlace(const absl::Status& error);

// "FILE:LINE:COLUMN: error: cause", or "error: cause" without a place.
std::string ErrorText(const absl::Status& error);

}  // namespace qubic
