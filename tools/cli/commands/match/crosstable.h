// The table of a round robin, best engine first.
#pragma once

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
