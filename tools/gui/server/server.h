// Serves the page and its requests, to this machine's own browser alone.
#pragma once

#include "absl/status/statusor.h"
#include "tools/gui/server/managed_engine.h"

namespace qubic::gui {

// Moves and hints come from `player`. Analysis has an engine of its own, so
// that it neither delays an opponent nor lends it what it has learnt.
struct Engines {
  ManagedEngine player;
  ManagedEngine analyst;
  EngineTraits traits = {};
};

// Serves on loopback, from threads of its own, until the process ends. Takes
// any free port for 0, and returns the port. Throws NoThread.
absl::StatusOr<int> StartServer(Engines& engines, int port);

}  // namespace qubic::gui
