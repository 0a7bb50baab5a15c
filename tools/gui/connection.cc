#include "tools/gui/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <string>

#include "absl/strings/str_cat.h"

namespace qubic::gui {
namespace {

// How long a client may keep the server waiting, over the whole connection.
constexpr std::chrono::seconds kPatience{5};
// While every thread is taken, the slow must make way for those in the queue.
constexpr std::chrono::milliseconds kPatienceWhenFull{100};
constexpr int kPollMilliseconds = 20;

}  // namespace

Connection::Connection(int socket, std::atomic<int>& open,
                       const std::atomic<bool>& stop)
    : socket_(socket), open_(open), stop_(stop) {
  ++open_;
}

Connection::~Connection() {
  shutdown(socket(), SHUT_RDWR);
  --open_;
}

ssize_t Connection::Read(std::span<char> into) {
  if (allowance_ == 0) {
    Refuse("431 Request Header Fields Too Large", "the headers are too large");
  }
  while (unread_.empty() && !broken_) {
    const ssize_t size =
        recv(socket(), buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (size == 0) return 0;
    if (size > 0) {
      unread_ = {buffer_.data(), static_cast<size_t>(size)};
      heard_ = true;
    } else if (!WaitFor(POLLIN)) {
      Refuse("408 Request Timeout",
             waited_ < kPatience
                 ? "the request came too slowly for a full server"
                 : "the request came too slowly");
    }
  }
  if (broken_) return -1;
  const size_t size =
      unread_.copy(into.data(), std::min(into.size(), allowance_));
  unread_.remove_prefix(size);
  allowance_ -= size;
  return static_cast<ssize_t>(size);
}

bool Connection::Write(std::string_view bytes) {
  answered_ = true;
  while (!bytes.empty() && !broken_) {
    const ssize_t size =
        send(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size >= 0) {
      bytes.remove_prefix(size);
    } else {
      broken_ = !WaitFor(POLLOUT);
    }
  }
  return !broken_;
}

bool Connection::WaitFor(int events) {
  const bool full = open_ >= kMostConnections;
  if (errno != EAGAIN || stop_ ||
      waited_ >= (full ? kPatienceWhenFull : kPatience)) {
    return false;
  }
  pollfd wanted{socket(), static_cast<int16_t>(events), 0};
  const Clock::time_point start = Clock::now();
  poll(&wanted, 1, kPollMilliseconds);
  waited_ += Clock::now() - start;
  return true;
}

void Connection::Refuse(const char* status, const char* cause) {
  // A spare connection has asked nothing, so it gets no answer.
  if (heard_ && !answered_ && !stop_) {
    const std::string body = absl::StrCat("error: ", cause);
    Write(absl::StrCat("HTTP/1.1 ", status,
                       "\r\nConnection: close\r\nContent-Type: text/plain"
                       "\r\nContent-Length: ",
                       body.size(), "\r\n\r\n", body));
  }
  broken_ = true;
}

}  // namespace qubic::gui
