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
    std::optional<std::string> line = output_lines_.TakeLine();
    if ((line ? line->size() : output_lines_.size()) > kLongestLine) {
      return absl::ResourceExhaustedError("wrote a line of over 64 KiB");
    }
    if (line) return *std::move(line);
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
    while (const std::optional<std::string> line = output_lines_.TakeLine()) {
      if (on_line) on_line(*line);
    }
    if (output_lines_.size() > kLongestLine) output_lines_ = {};
  }
}

std::optional<std::string> ChildProcess::LineBuffer::TakeLine() {
  if (size() > 0 && std::exchange(after_cr_, false) && bytes_[taken_] == '\n') {
    ++taken_;
  }
  const size_t end = bytes_.find_first_of("\r\n", taken_);
  if (end == std::string::npos) {
    bytes_.erase(0, std::exchange(taken_, 0));
    return std::nullopt;
  }
  after_cr_ = bytes_[end] == '\r';
  const size_t start = std::exchange(taken_, end + 1);
  return bytes_.substr(start, end - start);
}

std::string ChildProcess::LineBuffer::TakeRest() {
  return std::exchange(bytes_, {}).substr(std::exchange(taken_, 0));
}

bool ChildProcess::Receive(Clock::time_point deadline) {
  std::string output;
  std::string errors;
  child_->Read(output, errors, SliceUntil(deadline));
  output_lines_.Append(output);
  error_lines_.Append(errors);
  while (const std::optional<std::string> line = error_lines_.TakeLine()) {
    NoteError(*line);
  }
  if (error_lines_.size() >= kLongestLine) NoteError(error_lines_.TakeRest());
  return !output.empty() || !child_->output_open();
}

void ChildProcess::CollectErrors() {
  Receive(Clock::now());
  if (error_lines_.size() > 0) NoteError(error_lines_.TakeRest());
}

void ChildProcess::NoteError(std::string_view line) {
  if (!Trimmed(line).empty()) last_error_ = Excerpt(Trimmed(line));
  if (on_error_) on_error_(line);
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
