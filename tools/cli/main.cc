// The program `qubic`. With no subcommand, it speaks the protocol.

#include <cerrno>
#include <cstdlib>
#include <string>
#include <string_view>
#include <system_error>

#include "engine/input_file.h"
#include "protocol/session.h"
#include "protocol/version.h"
#include "search/support/cpu_path.h"
#include "system/system.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/program.h"

namespace qubic {
namespace {

// With no one listening there is nothing to finish, and other threads may be
// blocked on input, so the process ends here.
void WriteOrExit(std::string_view lines) {
  if (os::WriteAll(os::kStdout, lines)) return;
  const int error = errno;
  if (error == EPIPE || error == EBADF) std::_Exit(cli::kExitDone);
  std::_Exit(cli::Fail("cannot write to stdout: " +
                       std::generic_category().message(error)));
}

class SpeakProtocol : public cli::Command {
  void Declare(CLI::App& /*app*/) override {}

  int Run() override {
    os::SurviveBrokenPipes();
    if (os::IsTerminal(os::kStdin)) {
      cli::Note(
          "Qubic is waiting for engine commands: type 'help', or 'quit' and "
          "then 'qubic --help'.");
    }
    protocol::Session session(WriteOrExit);
    cli::OrFail(ForEachLine(
        "-", [&](const TextLine& line) { return session.Accept(line); }));
    return cli::kExitDone;
  }
};

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  const std::string version = std::string("qubic ") + qubic::Version() + " (" +
                              qubic::CpuPathName() + ")";
  return qubic::cli::RunCommandLine(argc, argv, qubic::cli::kProgram,
                                    qubic::cli::Make<qubic::SpeakProtocol>,
                                    version);
}
