// The game that a dialogue is about, whoever chooses the moves.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "engine/game.h"
#include "protocol/request.h"

namespace qubic::protocol {

// Takes whole lines, from any thread.
using Writer = std::function<void(std::string_view)>;

class CurrentGame {
 public:
  // `write` outlives this.
  explicit CurrentGame(const Writer& write) : write_(write) {}

  void Set(const SetPosition& request);
  void Display();
  // Also ends the reply that a request of this kind is owed.
  void Refuse(Refused::Kind kind, const absl::Status& error);
  // The same with the error as whole lines. It needs no memory.
  void RefuseWith(Refused::Kind kind, std::string_view lines);
  void Refuse(const Refused& request) {
    Refuse(request.kind, absl::InvalidArgumentError(request.cause));
  }
  // The position; if there is none, refuses the request.
  const Position* PositionFor(Refused::Kind kind);
  void Restart() { game_ = Game(); }
  // Nothing after a `position` that failed, so that no answer is of a stale
  // one.
  const std::optional<Game>& game() const { return game_; }

 private:
  const Writer& write_;
  std::optional<Game> game_ = Game();
};

}  // namespace qubic::protocol
