// Names that tell the engines of a match apart.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// An engine that has no name gets the one that it gave itself, with its
// options, and with those of its limits that not all engines share: "Qubic
// (Skill Level=3, nodes 100)". Names that are still alike are numbered.
void NameEngines(std::vector<EngineSettings>& engines);

}  // namespace qubic::match
