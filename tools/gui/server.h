// Serves the page and its requests, to this machine's own browser alone.
#ifndef QUBIC_TOOLS_GUI_SERVER_H_
#define QUBIC_TOOLS_GUI_SERVER_H_

#include <atomic>
#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tools/gui/seat.h"

namespace httplib {
class Server;
}

namespace qubic::gui {

class Server {
 public:
  // Moves and hints come from `player`. Analysis has an engine of its own, so
  // that it neither delays an opponent nor lends it what it has learnt.
  Server(const EngineTraits& engine, Seat& player, Seat& analyst,
         const std::atomic<bool>& stop);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Listens on loopback, at any free port for 0. Returns the port.
  absl::StatusOr<int> Bind(int port);

  // Until `stop` is raised.
  absl::Status Serve();

 private:
  std::unique_ptr<httplib::Server> http_;
  const std::atomic<bool>& stop_;
};

}  // namespace qubic::gui

#endif  // QUBIC_TOOLS_GUI_SERVER_H_
