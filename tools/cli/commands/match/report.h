// A match's standing as text and as JSON.
#pragma once

#include <string>

#include "tools/cli/commands/match/standing.h"
#include "tools/cli/json.h"

namespace qubic::match {

// "12/100 games: +5 =4 -3, Elo +58.5 +/- 120.3", or in a round robin the count.
std::string StandingLine(const Match& match);

// Several lines, each with its end.
std::string Summary(const Match& match);

cli::Json SummaryJson(const Match& match);
cli::Json TallyJson(const Tally& tally);
cli::Json FaultsJson(const FaultCounts& faults);

}  // namespace qubic::match
