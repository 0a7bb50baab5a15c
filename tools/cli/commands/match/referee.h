// Plays games between engine processes, and judges their conduct.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "protocol/client_engine.h"
#include "search/budget.h"
#include "tools/cli/commands/match/last_lines.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// One board: it owns a process of each engine, and plays one game at a time.
class Referee {
 public:
  // The arguments outlive the referee. Raising `stop` cancels its work.
  Referee(const Settings& settings, Log& log, const std::atomic<bool>& stop)
      : settings_(settings),
        log_(log),
        stop_(stop),
        engines_(settings.engines.size()) {}
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  // These start engines that are not running, and set their options. They fail
  // for an engine that has lost the identity that the settings give it.
  absl::Status StartEngines();
  absl::Status StartFirstEngine() { return EnsureRunning(0); }

  // Of an engine that has been started.
  const Identity& IdentityOf(int engine) const {
    return engines_[engine].identity;
  }

  // An engine that forfeits is killed, and started again for the next game.
  // Fails only when stopped, or when an engine will not start.
  absl::StatusOr<Record> Play(int number);

  // One move of the first of two engines, in a new game from the unfinished
  // `position`. `index` counts such positions from 0. Faults and failures are
  // those of Play. The second engine is not started.
  absl::StatusOr<Record> AskForMove(int index, const Position& position);

 private:
  struct Engine {
    LastLines last_lines;  // Before `client`, which adds to it as it ends.
    std::unique_ptr<EngineClient> client;
    Clock::duration clock{};
    Identity identity;
    // Further boards start just after the first, which has checked the engines.
    bool may_have_changed = false;
  };

  absl::Status EnsureRunning(int engine);
  absl::Status StartEngine(int index);
  void NoteFirstStart(int index);
  absl::Status SendSeed(int engine, int pair);
  std::optional<Forfeit> BeginGame(int engine, Player player, int pair);
  std::optional<Forfeit> PlayOut(Record& record);
  std::optional<Forfeit> PlayMove(Record& record);
  GoRequest RequestFor(int number, Player mover) const;
  absl::StatusOr<Record> Conclude(Record record);

  const Settings& settings_;
  Log& log_;
  const std::atomic<bool>& stop_;
  std::string game_ = "start";  // As the log calls it.
  std::vector<Engine> engines_;
};

}  // namespace qubic::match
