// What tells one engine from another that has taken its place.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// The files that the engine's command and options name, from the current folder
// or on the PATH, as they are now.
std::vector<EngineFile> FilesOf(const EngineSettings& engine);

// These give kFailedPrecondition, with a message that says what differs.
absl::Status CheckFiles(const Identity& identity);
absl::Status CheckOwnName(const Identity& identity, const std::string& name);

}  // namespace qubic::match
