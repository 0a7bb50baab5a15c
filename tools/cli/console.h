// Results to stdout, messages to stderr, and exit statuses.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "engine/diagnostic.h"

namespace qubic::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitInterrupted = 130;

// Thrown on the main thread, it ends the command with this error.
struct Failure {
  absl::Status error;
  bool of_usage = false;
};

inline void OrFail(const absl::Status& status) {
  if (!status.ok()) throw Failure{status};
}

template <typename T>
T OrFail(absl::StatusOr<T> result) {
  OrFail(result.status());
  return *std::move(result);
}

[[noreturn]] void FailAt(const Place& place, const std::string& cause);

// These throw a Failure whose message also points to --help.
[[noreturn]] void UsageError(const std::string& cause);
void RefuseIf(bool wrong, const std::string& cause);

// The Failure or the lack of memory that ends `work`, if any. Left to pass
// as an exception, it would take the results so far with it.
absl::Status Catching(const std::function<void()>& work);

// `status`, but an error that has no place gets this one.
absl::Status WithPlace(const Place& place, const absl::Status& status);

// All of the following may be called from any thread.

// Writes to stdout, whole and at once. False once that has failed; the exit
// status then becomes kExitFailed.
bool Print(std::string_view text);
bool PrintLine(std::string_view text);

// A line on stderr.
void Note(std::string_view text);
void Warn(const Warning& warning);
void Warn(const std::string& cause);

// These print an error, and return the exit status to end with.
int Fail(const absl::Status& error);
int Fail(const std::string& cause);

// Shows `text` at the foot of stderr in place of the last such text, if stderr
// is a terminal. Other output, or an empty `text`, removes it.
void ShowProgress(std::string_view text);

bool StderrIsTerminal();

// By their numbers in a terminal's escape codes.
enum class Style {
  kDim = 2,
  kInverse = 7,
  kRed = 31,
  kGreen,
  kYellow,
  kCyan = 36
};

// `text` for stdout: styled on a terminal unless NO_COLOR is set, else as is.
std::string Styled(Style style, const std::string& text);

// The last step of a command, which turns lost output into a failure.
int FinishOutput(int exit_status);

}  // namespace qubic::cli
