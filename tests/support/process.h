// Runs real programs from tests.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/system.h"

namespace qubic::test {

struct RunResult {
  int exit_status = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;
};

// A child process to hold a dialogue with. Waits last as long as they must;
// only a child that is silent for two minutes fails the test. A child that
// still runs is killed with this object.
class Process {
 public:
  // command[0] is a path, or the name of a POSIX tool such as `sh`. On Windows,
  // a test is skipped when it asks for such a tool or sends a signal.
  explicit Process(const std::vector<std::string>& command);

  int64_t pid() const { return child_->id(); }
  void Write(std::string_view bytes);
  void Send(const std::string& line) { Write(line + '\n'); }
  // The next line of stdout, or nothing at its end.
  std::optional<std::string> ReadLine();
  // The lines up to and including the first that starts with `prefix`.
  std::vector<std::string> ReadUntil(std::string_view prefix);
  void Signal(int signal_number) const;
  void CloseInput() { child_->CloseInput(); }
  void CloseOutput() { child_->CloseOutput(); }
  // Waits for the exit, and returns the output not yet read.
  RunResult Wait();
  // CloseInput, then Wait.
  RunResult Finish();

 private:
  // Takes in the child's output until `done`, which is asked once a `slice`.
  void Await(const std::function<bool()>& done,
             std::chrono::milliseconds slice);

  std::unique_ptr<os::Child> child_;
  RunResult result_;
};

RunResult RunProgram(const std::vector<std::string>& command,
                     std::string_view input = "");

// The built `qubic`, followed by `arguments`.
std::vector<std::string> Qubic(std::vector<std::string> arguments = {});
RunResult RunQubic(std::vector<std::string> arguments,
                   std::string_view input = "");

std::vector<std::string> Lines(std::string_view text);

}  // namespace qubic::test
