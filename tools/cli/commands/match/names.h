// Names that tell the engines of a match apart.
#ifndef QUBIC_TOOLS_CLI_COMMANDS_MATCH_NAMES_H_
#define QUBIC_TOOLS_CLI_COMMANDS_MATCH_NAMES_H_

#include <string>
#include <vector>

#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// An engine that has no name gets the one that it gave itself. Where several
// gave the same, each adds the options and limits in which they differ:
// "Qubic (Skill Level=3)". Names that are still alike are numbered.
void NameEngines(const std::vector<std::string>& own_names,
                 std::vector<EngineSettings>& engines);

}  // namespace qubic::match

#endif  // QUBIC_TOOLS_CLI_COMMANDS_MATCH_NAMES_H_
