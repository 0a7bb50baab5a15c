// Runs real programs from tests.
#ifndef QUBIC_TESTS_SUPPORT_PROCESS_H_
#define QUBIC_TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qubic::test {

struct RunResult {
  int exit_status = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;
};

// A child process to hold a dialogue with. Waits last as long as they must;
// only a child that is silent for two minutes fails the test.
class Process {
 public:
  // command[0] is looked up in PATH. Use `env` to set variables.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();  // Kills the child if it still runs.

  pid_t pid() const { return pid_; }
  void Write(std::string_view bytes);
  void Send(const std::string& line) { Write(line + '\n'); }
  // The next line of stdout, or nothing at its end.
  std::optional<std::string> ReadLine();
  // The lines up to and including the first that starts with `prefix`.
  std::vector<std::string> ReadUntil(std::string_view prefix);
  void Signal(int signal_number) const;
  void CloseInput();
  void CloseOutput();
  // Waits for the exit, and returns the output not yet read.
  RunResult Wait();
  // CloseInput, then Wait.
  RunResult Finish();

 private:
  void Pump(std::string_view* unwritten = nullptr);

  pid_t pid_ = -1;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  RunResult result_;
};

RunResult RunProgram(std::vector<std::string> command,
                     std::string_view input = "");

// The built `qubic`, followed by `arguments`.
std::vector<std::string> Qubic(std::vector<std::string> arguments = {});
RunResult RunQubic(std::vector<std::string> arguments,
                   std::string_view input = "");

std::vector<std::string> Lines(std::string_view text);

}  // namespace qubic::test

#endif  // QUBIC_TESTS_SUPPORT_PROCESS_H_
