// Plays games between engine processes, and judges their conduct.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "protocol/client_engine.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// One board: it owns a process of each engine, and plays one game at a time.
// It throws a cli::Failure when it is stopped, and for an engine that will not
// start or has lost the identity that the settings give it.
class Referee {
 public:
  // The arguments outlive the referee. Raising `stop` cancels its work.
  Referee(Settings& settings, Log& log, const std::atomic<bool>& stop);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  // For the first board only, before there is another. It fills in the names,
  // the identities and the directory, calls `begin`, and then opens the log.
  void StartEngines(const std::function<void()>& begin);

  // An engine that forfeits is killed, and started again for the next game.
  Record Play(int number);

  // One move of the first engine, in a new game from the unfinished `position`.
  // `index` counts such positions from 0.
  Record AskForMove(int index, const Position& position);

 private:
  struct Engine;

  Engine& EngineOf(Player player) const {
    return player == Player::kX ? *x_ : *o_;
  }
  Engine* Running(int index);
  void Start(int index);
  Forfeit WithEvidence(Forfeit forfeit);
  // These two throw a Forfeit.
  void BeginGame(Player player, int pair);
  void PlayMove(Record& record);
  GoRequest RequestFor(const Engine& mover) const;

  Settings& settings_;
  Log& log_;
  const std::atomic<bool>& stop_;
  std::string game_ = "start";  // As the log calls it.
  std::vector<Engine> engines_;
  Engine* x_ = nullptr;  // In the game at hand.
  Engine* o_ = nullptr;
};

}  // namespace qubic::match
