// Plays the missing games of a match, several at a time.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/pauses.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/referee.h"
#include "tools/cli/commands/match/settings.h"
#include "tools/cli/commands/match/standing.h"

namespace qubic::match {

class Runner {
 public:
  // Never called two at a time. An error from `begin` or `keep` ends the match.
  struct Hooks {
    // All engines have started, and have their names and identities.
    std::function<absl::Status(const Settings&)> begin;
    // A game has ended. It counts only if this succeeds.
    std::function<absl::Status(const Record&)> keep;
    std::function<void(const Record&, const Scoreboard&)> counted;
    std::function<void(const std::string&)> warn;
  };

  // `log` outlives the runner.
  Runner(Settings settings, Scoreboard scoreboard, Log& log, Hooks hooks)
      : settings_(std::move(settings)),
        scoreboard_(std::move(scoreboard)),
        log_(log),
        hooks_(std::move(hooks)) {}

  // Returns when all games are played, the SPRT is decided, something fails or
  // `interrupt` is raised. Games then in progress are dropped.
  absl::Status Run(const std::atomic<bool>& interrupt);

  const Settings& settings() const { return settings_; }
  const Scoreboard& scoreboard() const { return scoreboard_; }
  bool complete() const { return scoreboard_.Completes(settings_); }

 private:
  absl::Status Watch(const std::atomic<bool>& interrupt);
  absl::Status Begin(Referee& referee);
  absl::StatusOr<Record> PlayUnpaused(Referee& referee, int game);
  absl::Status Work(Referee& referee, const std::atomic<bool>& interrupt);
  absl::Status PlayAll(const std::atomic<bool>& interrupt);
  std::optional<int> TakeGame();

  Settings settings_;
  Scoreboard scoreboard_;
  Log& log_;
  Hooks hooks_;
  Pauses pauses_;
  std::mutex mutex_;
  int next_game_ = 0;
  std::atomic<bool> stop_ = false;
};

}  // namespace qubic::match
