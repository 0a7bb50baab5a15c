// What `qubic positions` prints and writes for one exercise.
#pragma once

#include <optional>
#include <string>

#include "search/teaching/replay_exercises.h"
#include "search/teaching/themes.h"
#include "tools/cli/json.h"

namespace qubic::positions {

struct Sheets {
  std::string line;           // For stdout,
  cli::Json json;             // and the same with --json.
  std::string exercise = {};  // The two files, if they were asked for.
  std::string answers = {};
};

Sheets SheetsOf(const Exercise& exercise, std::optional<Theme> theme,
                bool with_files);
Sheets SheetsOf(const ReplayExercise& exercise);

}  // namespace qubic::positions
