// Plays the missing games of a match, several at a time.
#pragma once

#include <functional>

#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/standing.h"

namespace qubic::match {

// Never called two at a time. A cli::Failure from either ends the match.
struct Hooks {
  // All engines have started, and have their names and identities.
  std::function<void()> begin;
  // A game has ended, and is to be saved and added to the match.
  std::function<void(const Record&)> keep;
};

// Ends when all games are played, the SPRT is decided, Ctrl-C is pressed or
// something fails. Games then in progress are dropped.
void PlayMissingGames(Match& match, Log& log, const Hooks& hooks);

}  // namespace qubic::match
