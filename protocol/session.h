// The engine's side of a dialogue: lines in, replies out, in the right order.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <string>

#include "engine/input_file.h"
#include "protocol/interpreter.h"
#include "protocol/request.h"

namespace qubic::protocol {

// Requests wait in a queue for a worker thread. `stop`, `ponderhit` and `quit`
// act at once, on the running search and on those in the queue.
class Session : private SearchWatcher {
 public:
  // `write` gets whole lines, from one thread at a time.
  explicit Session(Writer write);
  // The end of input: stops the searches that have no end of their own, and
  // waits for all that is queued.
  ~Session() override;

  // Takes the next line of input. False after `quit`.
  bool Accept(const TextLine& line);

 private:
  // Requests are numbered from 1, in order of arrival.
  using Ticket = uint64_t;
  enum class Phase : uint8_t { kPreparing, kSearching, kOver };
  struct Waiting {
    Request request;
    std::string warning;  // Whole lines, to go before the reply.
    Ticket ticket;
    size_t bytes;
  };

  void Work() noexcept;
  void SearchBegan(bool has_limit) override;
  void SearchEnded() override;
  Halt halt() override;

  // These need mutex_.
  bool WaitsToBeTold() const;
  void SteerSearch();

  std::mutex write_mutex_;
  Writer write_;
  Interpreter interpreter_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Waiting> queue_;
  size_t queued_bytes_ = 0;
  int queued_ready_checks_ = 0;
  Ticket last_ticket_ = 0;
  // Each applies to all requests up to its ticket.
  Ticket stopped_ = 0;
  Ticket ponder_hit_ = 0;
  bool quit_ = false;
  bool input_ended_ = false;

  // The request being carried out.
  Ticket current_ = 0;
  Phase phase_ = Phase::kOver;
  bool has_limit_ = true;
  bool pondering_ = false;

  std::future<void> worker_;
};

}  // namespace qubic::protocol
