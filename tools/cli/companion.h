// Finding and running the programs that come with this one.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace qubic::cli {

// The path of the program `name` in the running program's directory.
std::string CompanionPath(const std::string& name);

// Becomes that program. Returns only on failure.
absl::Status ExecCompanion(const std::string& name,
                           std::vector<std::string> arguments);

}  // namespace qubic::cli
