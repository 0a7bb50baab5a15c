#include "protocol/client_process.h"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "engine/formats/words.h"
#include "protocol/client_reply.h"
#include "system/system.h"

namespace qubic {
namespace {

using std::chrono::milliseconds;

// The longest wait between looks at the cancel flag and at the child.
constexpr milliseconds kWaitSlice{50};

milliseconds SliceUntil(Clock::time_point deadline) {
  const Clock::time_point now = Clock::now();
  if (deadline <= now) return {};
  if (deadline - now > kWaitSlice) return kWaitSlice;
  return std::chrono::ceil<milliseconds>(deadline - now);
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::string& command, const std::atomic<bool>* cancel) {
  std::unique_ptr<os::Child> child = os::Child::RunCommand(command);
  if (child == nullptr) {
    return absl::UnavailableError(std::generic_category().message(errno));
  }
  return std::unique_ptr<ChildProcess>(
      new ChildProcess(std::move(child), cancel));
}

ChildProcess::ChildProcess(std::unique_ptr<os::Child> child,
                           const std::atomic<bool>* cancel)
    : child_(std::move(child)), cancel_(cancel) {}

ChildProcess::~ChildProcess() = default;

absl::Status ChildProcess::WriteLine(std::string_view line,
                                     Clock::time_point deadline) {
  const std::string text = std::string(line) + '\n';
  for (std::string_view left = text;;) {
    left.remove_prefix(child_->Write(left, SliceUntil(deadline)));
    if (left.empty()) return absl::OkStatus();
    if (Cancelled()) return absl::CancelledError("interrupted");
    if (ExitReason()) return Ended();
    if (Clock::now() >= deadline) {
      return absl::DeadlineExceededError("does not read its input");
    }
  }
}

absl::StatusOr<std::string> ChildProcess::ReadLine(Clock::time_point deadline) {
  while (true) {
    if (Cancelled()) return absl::CancelledError("interrupted");
    if ((unread_.empty() ? output_.unfinished() : unread_.front()).too_long) {
      return absl::ResourceExhaustedError("wrote a line of over 64 KiB");
    }
    if (!unread_.empty()) {
      std::string line = std::move(unread_.front().text);
      unread_.pop_front();
      return line;
    }
    if (!child_->output_open()) return Ended();
    if (last_look_ >= deadline) {
      return absl::DeadlineExceededError("gave no answer in time");
    }
    last_look_ = Clock::now();
    // Something that the child started may be keeping its output open.
    if (!Receive(deadline) && ExitReason() && !Receive(last_look_))
      return Ended();
  }
}

void ChildProcess::Dismiss(Clock::time_point deadline,
                           const LineHandler& on_line) {
  child_->CloseInput();
  while (child_->output_open() && Clock::now() < deadline) {
    Receive(deadline);
    for (const TextLine& line : std::exchange(unread_, {})) {
      if (on_line) on_line(line.text);
    }
  }
}

bool ChildProcess::Receive(Clock::time_point deadline) {
  std::string output;
  std::string errors;
  child_->Read(output, errors, SliceUntil(deadline));
  std::vector<TextLine> lines;
  output_.Feed(output, lines);
  unread_.insert(unread_.end(), lines.begin(), lines.end());
  lines.clear();
  errors_.Feed(errors, lines);
  if (errors_.unfinished().too_long) errors_.Finish(lines);
  NoteErrors(lines);
  return !output.empty() || !child_->output_open();
}

void ChildProcess::CollectErrors() {
  Receive(Clock::now());
  std::vector<TextLine> lines;
  errors_.Finish(lines);
  NoteErrors(lines);
}

void ChildProcess::NoteErrors(const std::vector<TextLine>& lines) {
  for (const TextLine& line : lines) {
    if (!Trimmed(line.text).empty()) last_error_ = Excerpt(Trimmed(line.text));
    if (on_error_) on_error_(line.text);
  }
}

std::optional<std::string> ChildProcess::ExitReason() const {
  const std::optional<os::Child::Exit> exit = child_->exit();
  if (!exit) return std::nullopt;
  if (exit->number < 0) return "ended";
  return absl::StrCat(
      exit->by_signal ? "was killed by signal " : "exited with status ",
      exit->number);
}

absl::Status ChildProcess::Ended() {
  // A process closes its output a moment before its status can be had.
  std::optional<std::string> reason = ExitReason();
  for (int tries = 0; !reason && tries < 1000 && !Cancelled(); ++tries) {
    std::this_thread::sleep_for(milliseconds(1));
    reason = ExitReason();
  }
  std::string message = reason.value_or("closed its output");
  CollectErrors();
  if (!last_error_.empty()) absl::StrAppend(&message, " (", last_error_, ")");
  return absl::UnavailableError(message);
}

}  // namespace qubic
