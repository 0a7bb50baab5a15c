#include "protocol/session.h"

#include <string_view>
#include <utility>
#include <variant>

#include "search/support/start_thread.h"

namespace qubic::protocol {
namespace {

// A longer script waits in its pipe rather than in our memory.
constexpr size_t kMaxQueuedBytes = size_t{4} << 20;

bool Is(const Request& request, Verb verb) {
  const Verb* held = std::get_if<Verb>(&request);
  return held != nullptr && *held == verb;
}

}  // namespace

Session::Session(Writer write)
    : write_([this, write = std::move(write)](std::string_view lines) {
        if (lines.empty()) return;
        const std::lock_guard lock(write_mutex_);
        write(lines);
      }),
      interpreter_(write_, *this),
      worker_(StartThread([this] { Work(); })) {}

Session::~Session() {
  {
    const std::lock_guard lock(mutex_);
    input_ended_ = true;
    SteerSearch();
  }
  changed_.notify_all();
  worker_.wait();
}

bool Session::Accept(const TextLine& line) {
  ParsedLine parsed = ParseLine(line);
  Request& request = parsed.request;
  std::string said = SkippedReply(parsed.skipped);
  std::unique_lock lock(mutex_);
  if (quit_ || Is(request, Verb::kQuit)) {
    quit_ = true;
  } else if (Is(request, Verb::kStop)) {
    stopped_ = last_ticket_;
  } else if (Is(request, Verb::kPonderHit)) {
    ponder_hit_ = last_ticket_;
  } else if (Is(request, Verb::kIsReady) && phase_ == Phase::kSearching) {
    said += "readyok\n";
  } else if (!Is(request, Verb::kNothing) || !said.empty()) {
    if (Is(request, Verb::kIsReady)) ++queued_ready_checks_;
    // A move of four bytes is held as a string of 32.
    const size_t bytes = sizeof(Waiting) + 8 * line.text.size();
    queue_.push_back(
        {std::move(request), std::move(said), ++last_ticket_, bytes});
    queued_bytes_ += bytes;
    changed_.notify_all();
    changed_.wait(lock, [this] {
      return queued_bytes_ <= kMaxQueuedBytes || WaitsToBeTold();
    });
    return true;
  }
  write_(said);
  SteerSearch();
  return !quit_;
}

void Session::Work() noexcept {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return !queue_.empty() || input_ended_; });
    if (queue_.empty()) return;
    const Waiting next = std::move(queue_.front());
    queue_.pop_front();
    queued_bytes_ -= next.bytes;
    if (Is(next.request, Verb::kIsReady)) --queued_ready_checks_;
    const Go* go = std::get_if<Go>(&next.request);
    current_ = next.ticket;
    phase_ = Phase::kPreparing;
    pondering_ = go != nullptr && go->limits.ponder;
    changed_.notify_all();
    lock.unlock();
    write_(next.warning);
    interpreter_.Execute(next.request);
    lock.lock();
    phase_ = Phase::kOver;
  }
}

void Session::SearchBegan(bool has_limit) {
  const std::lock_guard lock(mutex_);
  if (phase_ != Phase::kPreparing) return;
  phase_ = Phase::kSearching;
  has_limit_ = has_limit;
  // An `isready` that came while this search waited its turn waits no longer.
  for (auto waiting = queue_.begin(); queued_ready_checks_ > 0; ++waiting) {
    if (!Is(waiting->request, Verb::kIsReady)) continue;
    waiting->request = Verb::kNothing;
    --queued_ready_checks_;
    write_(std::exchange(waiting->warning, "") + "readyok\n");
  }
  SteerSearch();
  changed_.notify_all();
}

void Session::SearchEnded() {
  const std::lock_guard lock(mutex_);
  phase_ = Phase::kOver;
}

Halt Session::halt() {
  const std::lock_guard lock(mutex_);
  if (current_ <= stopped_) return Halt::kStop;
  return quit_ ? Halt::kQuit : Halt::kNone;
}

bool Session::WaitsToBeTold() const {
  return phase_ == Phase::kSearching && (!has_limit_ || pondering_);
}

void Session::SteerSearch() {
  if (phase_ != Phase::kSearching) return;
  if (pondering_ && current_ <= ponder_hit_) {
    pondering_ = false;
    interpreter_.PonderHit();
  }
  if (current_ <= stopped_ || quit_ || (input_ended_ && WaitsToBeTold())) {
    interpreter_.Stop();
  }
}

}  // namespace qubic::protocol
