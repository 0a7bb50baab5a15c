// One client's socket, with limits on the memory and the time that it may take.
#ifndef QUBIC_TOOLS_GUI_CONNECTION_H_
#define QUBIC_TOOLS_GUI_CONNECTION_H_

#include <sys/types.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <span>
#include <string_view>

#include "protocol/client_process.h"
#include "search/budget.h"

namespace qubic::gui {

// Each holds a thread, also while it idles, as a browser's spare ones do.
inline constexpr int kMostConnections = 64;

class Connection {
 public:
  // Takes the socket over. `open` counts all the server's connections.
  Connection(int socket, std::atomic<int>& open, const std::atomic<bool>& stop);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  int socket() const { return socket_.number(); }
  bool broken() const { return broken_; }

  // The headers are over, and this much more may be read.
  void ExpectBody(size_t bytes) { allowance_ = bytes; }
  // As read(2). A request that passes a limit is refused with the cause, and
  // the connection is then broken.
  ssize_t Read(std::span<char> into);
  // Whether all was written.
  bool Write(std::string_view bytes);

 private:
  static constexpr size_t kLongestHead = size_t{64} << 10;

  // Whether a call that just failed is worth another try, after a short wait.
  bool WaitFor(int events);
  void Refuse(const char* status, const char* cause);

  Descriptor socket_;
  std::atomic<int>& open_;
  const std::atomic<bool>& stop_;
  std::array<char, 4096> buffer_{};
  std::string_view unread_;  // Of buffer_.
  size_t allowance_ = kLongestHead;
  Clock::duration waited_{0};
  bool heard_ = false;
  bool answered_ = false;
  bool broken_ = false;
};

}  // namespace qubic::gui

#endif  // QUBIC_TOOLS_GUI_CONNECTION_H_
