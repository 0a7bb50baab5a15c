// Plays games between two engine processes, and judges their conduct.
#ifndef QUBIC_TOOLS_COMMANDS_MATCH_REFEREE_H_
#define QUBIC_TOOLS_COMMANDS_MATCH_REFEREE_H_

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "protocol/client_engine.h"
#include "search/budget.h"
#include "tools/commands/match/record.h"
#include "tools/commands/match/settings.h"

namespace qubic::match {

// One board: it owns a process of each engine, and plays one game at a time.
class Referee {
 public:
  // Both arguments outlive the referee. Raising `stop` cancels its work.
  Referee(const Settings& settings, const std::atomic<bool>& stop)
      : settings_(settings), stop_(stop) {}

  // Starts each engine that is not running, and sets its options.
  absl::Status StartEngines();
  absl::Status StartFirstEngine() { return EnsureRunning(0); }

  // What a running engine calls itself, or else its command.
  std::string OwnName(int engine) const;

  // An engine that forfeits is killed, and started again for the next game.
  // Fails only when stopped, or when an engine will not start.
  absl::StatusOr<Record> Play(int number);

  // One move of the first engine, in a new game from the unfinished `position`.
  // Faults and failures are those of Play. The second engine is not started.
  absl::StatusOr<Record> AskForMove(const Position& position);

 private:
  absl::Status EnsureRunning(int engine);
  absl::StatusOr<Record> Conclude(Record record);
  std::optional<Forfeit> BeginGame(int number, Player player);
  absl::Status StartEngine(int engine);
  std::optional<Forfeit> PlayOut(Record& record);
  std::optional<Forfeit> PlayMove(Record& record);
  GoRequest RequestFor(int number, Player mover) const;

  const Settings& settings_;
  const std::atomic<bool>& stop_;
  std::array<std::unique_ptr<EngineClient>, 2> engines_;
  std::array<Clock::duration, 2> clocks_{};  // By engine.
};

}  // namespace qubic::match

#endif  // QUBIC_TOOLS_COMMANDS_MATCH_REFEREE_H_
