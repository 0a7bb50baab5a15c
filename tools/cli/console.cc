#include "tools/cli/console.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <system_error>

#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "search/support/start_thread.h"
#include "system/system.h"

namespace qubic::cli {
namespace {

std::mutex console_mutex;  // Guards the streams, and these two.
int progress_lines = 0;
int stdout_error = 0;

bool IsCapableTerminal(int file) {
  const char* term = std::getenv("TERM");
  return os::IsTerminal(file) &&
         (term == nullptr || std::string_view(term) != "dumb");
}

std::string StyledFor(int file, Style style, const std::string& text) {
  const char* no_color = std::getenv("NO_COLOR");
  if ((no_color != nullptr && *no_color != '\0') || !IsCapableTerminal(file))
    return text;
  return absl::StrFormat("\033[%dm%s\033[0m", static_cast<int>(style), text);
}

void EraseProgress() {
  if (progress_lines == 0) return;
  std::string codes = "\r\033[K";
  while (--progress_lines > 0) codes += "\033[A\033[K";
  os::WriteAll(os::kStderr, codes);
}

void Report(const std::string& place, Style style, const char* kind,
            std::string_view cause) {
  Note((place.empty() ? "qubic" : Printable(place)) + ": " +
       StyledFor(os::kStderr, style, kind) + " " + std::string(cause));
}

}  // namespace

void FailAt(const Place& place, const std::string& cause) {
  throw Failure{ErrorAt(place, cause)};
}

void UsageError(const std::string& cause) {
  throw Failure{ErrorAt({}, cause), /*of_usage=*/true};
}

void RefuseIf(bool wrong, const std::string& cause) {
  if (wrong) UsageError(cause);
}

absl::Status Catching(const std::function<void()>& work) try {
  work();
  return absl::OkStatus();
} catch (const Failure& failure) {
  return failure.error;
} catch (const std::bad_alloc& shortage) {
  return absl::ResourceExhaustedError(ShortageText(shortage));
}

absl::Status WithPlace(const Place& place, const absl::Status& status) {
  if (status.ok() || !ErrorPlace(status).empty()) return status;
  return ErrorAt(place, std::string(status.message()));
}

bool Print(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  if (progress_lines != 0 && IsCapableTerminal(os::kStdout)) EraseProgress();
  if (stdout_error == 0 && !os::WriteAll(os::kStdout, text))
    stdout_error = errno;
  return stdout_error == 0;
}

bool PrintLine(std::string_view text) {
  return Print(std::string(text) + '\n');
}

void Note(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  EraseProgress();
  os::WriteAll(os::kStderr, std::string(text) + '\n');
}

void Warn(const Warning& warning) {
  Report(warning.place.ToString(), Style::kYellow, "warning:", warning.cause);
}

void Warn(const std::string& cause) { Warn(Warning{{}, cause}); }

int Fail(const absl::Status& error) {
  Report(ErrorPlace(error), Style::kRed,
         "error:", std::string(error.message()));
  return kExitFailed;
}

int Fail(const std::string& cause) { return Fail(ErrorAt({}, cause)); }

void ShowProgress(std::string_view text) {
  if (!StderrIsTerminal()) return;
  const std::lock_guard lock(console_mutex);
  EraseProgress();
  if (text.empty()) return;
  // With wrapping off, the lines to erase are the lines written.
  os::WriteAll(os::kStderr, "\033[?7l" + std::string(text) + "\033[?7h");
  progress_lines =
      1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

bool StderrIsTerminal() { return IsCapableTerminal(os::kStderr); }

std::string Styled(Style style, const std::string& text) {
  return StyledFor(os::kStdout, style, text);
}

int FinishOutput(int exit_status) {
  ShowProgress("");
  int error = stdout_error;
  if (std::fflush(stdout) != 0) error = errno;
  if (error == 0 || error == EPIPE) return exit_status;
  return Fail("cannot write to stdout: " +
              std::generic_category().message(error));
}

}  // namespace qubic::cli
