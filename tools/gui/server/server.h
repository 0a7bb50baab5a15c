// Serves the page and its requests, to this machine's own browser alone.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tools/gui/server/managed_engine.h"

struct mg_connection;
struct mg_context;

namespace qubic::gui {

class Server {
 public:
  // Moves and hints come from `player`. Analysis has an engine of its own, so
  // that it neither delays an opponent nor lends it what it has learnt.
  Server(const EngineTraits& engine, ManagedEngine& player,
         ManagedEngine& analyst)
      : engine_(engine), player_(player), analyst_(analyst) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Serves on loopback, from threads of its own, at any free port for 0.
  // Returns the port.
  absl::StatusOr<int> Start(int port);

 private:
  void Answer(mg_connection* client);
  void AnswerPost(mg_connection* client, const std::string& route,
                  const std::string& body);

  EngineTraits engine_;
  ManagedEngine& player_;
  ManagedEngine& analyst_;
  mg_context* http_ = nullptr;
};

}  // namespace qubic::gui
