// A match's standing as text and as JSON.
#pragma once

#include <string>

#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/standing.h"
#include "tools/cli/json.h"

namespace qubic::match {

// "Game 12: A (X) - B (O): X wins".
std::string GameLine(const Settings& settings, const Record& record);

// The evidence of a forfeit, as lines to follow its own.
std::string EvidenceText(const Forfeit& forfeit);

// "12/100 games: +5 =4 -3, Elo +58.5 +/- 120.3", or in a round robin the count.
std::string StandingLine(const Settings& settings,
                         const Scoreboard& scoreboard);

// Several lines, each with its end.
std::string Summary(const Settings& settings, const Scoreboard& scoreboard);

cli::Json SummaryJson(const Settings& settings, const Scoreboard& scoreboard);

// To paste into a shell.
std::string ResumeCommand(const std::string& folder);

}  // namespace qubic::match
