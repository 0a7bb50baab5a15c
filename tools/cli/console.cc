#include "tools/cli/console.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "engine/formats/characters.h"
#include "system/system.h"

namespace qubic::cli {
namespace {

struct Console {
  std::mutex mutex;
  std::string command_name = "qubic";
  int progress_lines = 0;
  int stdout_error = 0;
};

Console& TheConsole() {
  static Console console;
  return console;
}

bool IsCapableTerminal(int file) {
  const char* term = std::getenv("TERM");
  return os::IsTerminal(file) &&
         (term == nullptr || std::string_view(term) != "dumb");
}

std::string StyledFor(int file, Style style, std::string_view text) {
  const char* no_color = std::getenv("NO_COLOR");
  if ((no_color != nullptr && *no_color != '\0') || !IsCapableTerminal(file)) {
    return std::string(text);
  }
  constexpr const char* kCodes[] = {"\033[1m",  "\033[2m",  "\033[31m",
                                    "\033[32m", "\033[33m", "\033[36m",
                                    "\033[7m"};
  return kCodes[static_cast<int>(style)] + std::string(text) + "\033[0m";
}

void EraseProgress(Console& console) {
  if (console.progress_lines == 0) return;
  std::string codes = "\r\033[K";
  while (--console.progress_lines > 0) codes += "\033[A\033[K";
  os::WriteAll(os::kStderr, codes);
}

void Report(const std::string& place, Style style, std::string_view kind,
            std::string_view cause) {
  Note((place.empty() ? "qubic" : Printable(place)) + ": " +
       StyledFor(os::kStderr, style, kind) + " " + std::string(cause));
}

}  // namespace

bool Print(std::string_view text) {
  Console& console = TheConsole();
  const std::lock_guard lock(console.mutex);
  if (console.progress_lines != 0 && StdoutIsTerminal()) EraseProgress(console);
  if (console.stdout_error == 0 && !os::WriteAll(os::kStdout, text)) {
    console.stdout_error = errno;
  }
  return console.stdout_error == 0;
}

bool PrintLine(std::string_view text) {
  return Print(std::string(text) + '\n');
}

void Note(std::string_view text) {
  Console& console = TheConsole();
  const std::lock_guard lock(console.mutex);
  EraseProgress(console);
  os::WriteAll(os::kStderr, std::string(text) + '\n');
}

void Warn(const Warning& warning) {
  Report(warning.place.ToString(), Style::kYellow, "warning:", warning.cause);
}

void Warn(const std::string& cause) {
  Report("", Style::kYellow, "warning:", cause);
}

int Fail(const absl::Status& error) {
  Report(ErrorPlace(error), Style::kRed,
         "error:", std::string(error.message()));
  return kExitFailed;
}

int Fail(const std::string& cause) { return Fail(ErrorAt({}, cause)); }

int UsageError(const std::string& cause) {
  Fail(cause);
  Note("Try '" + TheConsole().command_name + " --help'.");
  return kExitUsage;
}

void ShowProgress(std::string_view text) {
  if (!StderrIsTerminal()) return;
  Console& console = TheConsole();
  const std::lock_guard lock(console.mutex);
  EraseProgress(console);
  if (text.empty()) return;
  // With wrapping off, the lines to erase are the lines written.
  os::WriteAll(os::kStderr, "\033[?7l" + std::string(text) + "\033[?7h");
  console.progress_lines =
      1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

bool StdoutIsTerminal() { return IsCapableTerminal(os::kStdout); }
bool StderrIsTerminal() { return IsCapableTerminal(os::kStderr); }

std::string Styled(Style style, std::string_view text) {
  return StyledFor(os::kStdout, style, text);
}

void SetCommandName(const std::string& name) {
  TheConsole().command_name = name;
}

int FinishOutput(int exit_status) {
  ShowProgress("");
  int error = TheConsole().stdout_error;
  if (std::fflush(stdout) != 0) error = errno;
  if (error == 0 || error == EPIPE) return exit_status;
  return Fail("cannot write to stdout: " +
              std::generic_category().message(error));
}

}  // namespace qubic::cli
