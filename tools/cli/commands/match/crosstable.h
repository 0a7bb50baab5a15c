// The table of a round robin, best engine first.
#ifndef QUBIC_TOOLS_CLI_COMMANDS_MATCH_CROSSTABLE_H_
#define QUBIC_TOOLS_CLI_COMMANDS_MATCH_CROSSTABLE_H_

#include <string>

#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/standing.h"
#include "tools/cli/json.h"

namespace qubic::match {

// A row for each engine, which ends in its points against each other one.
std::string CrosstableText(const Settings& settings,
                           const Scoreboard& scoreboard);

cli::Json TableJson(const Settings& settings, const Scoreboard& scoreboard);

}  // namespace qubic::match

#endif  // QUBIC_TOOLS_CLI_COMMANDS_MATCH_CROSSTABLE_H_
