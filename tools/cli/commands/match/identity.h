// What tells an engine from the others, and from one that has taken its place.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// The files that the engine's command and options name, from the current folder
// or on the PATH, as they are now.
std::vector<EngineFile> FilesOf(const EngineSettings& engine);

// These throw a cli::Failure of kFailedPrecondition, which says what differs.
void CheckFiles(const Identity& identity);
void CheckOwnName(const Identity& identity, const std::string& name);

// An engine that has no name gets the one that it gave itself, with its
// options, and with those of its limits that not all engines share: "Qubic
// (Skill Level=3, nodes 100)". Names that are still alike are numbered.
void NameEngines(std::vector<EngineSettings>& engines);

}  // namespace qubic::match
