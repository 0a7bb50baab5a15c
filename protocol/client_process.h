// A child process that is spoken to in lines, and never outlives its parent.
#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/input_file.h"
#include "search/budget.h"

namespace qubic {

namespace os {
class Child;
}  // namespace os

// Its end kills the child, and whatever that has started.
// For one thread at a time. A failure's code tells its kind:
//   kUnavailable        the child has ended
//   kDeadlineExceeded   it took too long
//   kResourceExhausted  it wrote a line longer than kLongestLine
//   kCancelled          the `cancel` flag was raised
class ChildProcess {
 public:
  static constexpr size_t kLongestLine = size_t{64} * 1024;
  using LineHandler = std::function<void(std::string_view)>;

  // `command` is the path of a program, or else a shell command. `cancel`, if
  // given, outlives the result.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::string& command, const std::atomic<bool>* cancel = nullptr);
  ~ChildProcess();

  absl::Status WriteLine(std::string_view line, Clock::time_point deadline);

  // The next line, without its ending, which is LF, CR or both. What is already
  // waiting when the deadline is noticed still counts: it may be this process
  // that was late.
  absl::StatusOr<std::string> ReadLine(Clock::time_point deadline);

  // Ends the child's input, and gives it until `deadline` to leave by itself.
  // The lines that it still writes go to `on_line`.
  void Dismiss(Clock::time_point deadline, const LineHandler& on_line = {});

  // Has each line of the child's stderr passed to `handler`. Lines are noticed
  // only during ReadLine, Dismiss and CollectErrors, on the caller's thread.
  void WatchErrors(LineHandler handler) { on_error_ = std::move(handler); }
  // Passes on the stderr that is waiting, even a line that has no ending yet.
  void CollectErrors();

 private:
  ChildProcess(std::unique_ptr<os::Child> child,
               const std::atomic<bool>* cancel);

  bool Cancelled() const { return cancel_ != nullptr && cancel_->load(); }
  // Waits a short while for output. False if none came.
  bool Receive(Clock::time_point deadline);
  void NoteErrors(const std::vector<TextLine>& lines);
  // How the child ended, if it has.
  std::optional<std::string> ExitReason() const;
  absl::Status Ended();

  std::unique_ptr<os::Child> child_;
  const std::atomic<bool>* cancel_;
  LineDecoder output_{kLongestLine};
  LineDecoder errors_{kLongestLine};
  std::deque<TextLine> unread_;  // Of the output.
  std::string last_error_;       // The last line of stderr that was not blank.
  LineHandler on_error_;
  Clock::time_point last_look_;
};

}  // namespace qubic
