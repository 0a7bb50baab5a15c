// The options of `setoption`.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "protocol/request.h"
#include "search/search_options.h"

namespace qubic::protocol {

struct Settings {
  SearchOptions search{.own_book = true};
  bool ponder = false;
};

// The `option` lines of a handshake.
std::string OptionLines();

bool IsClearHash(const SetOption& request);

// `settings` with one option changed.
absl::StatusOr<Settings> WithOption(Settings settings,
                                    const SetOption& request);

}  // namespace qubic::protocol
