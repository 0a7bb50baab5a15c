// `qubic analyze --check`: marks somebody's starred rows.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/notation.h"
#include "engine/position.h"
#include "tools/cli/position_batch.h"

namespace qubic::analyze {

// Compares the four rows in the file at `path` with `position` and its `stars`.
absl::StatusOr<cli::PositionBatch::Result> CheckAnswer(const Position& position,
                                                       Bitboard stars,
                                                       const std::string& path,
                                                       NearMisses near_misses);

}  // namespace qubic::analyze
