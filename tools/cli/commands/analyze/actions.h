// The actions of `qubic analyze`.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/position.h"
#include "tools/cli/figure.h"
#include "tools/cli/json.h"
#include "tools/cli/searching.h"

namespace qubic::analyze {

// One result, for people and for programs.
struct Output {
  std::string text;
  cli::Json json = cli::Json::object();
  cli::Figure figure;
};

using Action = absl::StatusOr<Output>(const Position&, const cli::SearchFlags&);

// threat_actions.cc
Action Win, Block, Force, Sequence;
// search_actions.cc
Action Best, Solve, Moves;

}  // namespace qubic::analyze
