// The actions of `qubic analyze`.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tools/cli/position_batch.h"

namespace qubic::analyze {

using Action = absl::StatusOr<cli::Result>(const cli::Task&);

// sequence_action.cc
Action Sequence;
// search_actions.cc
Action Best, Solve, Moves;

// answer_check.cc: compares the four rows in the file at `path` with the task's
// position and its `stars`.
absl::StatusOr<cli::Result> CheckAnswer(const cli::Task& task, Bitboard stars,
                                        const std::string& path);

}  // namespace qubic::analyze
