#include <string>

#include "protocol/version.h"
#include "search/cpu.h"
#include "tools/cli/command_line.h"

int main(int argc, char** argv) {
  const std::string version = std::string("qubic ") + qubic::Version() + " (" +
                              qubic::CpuPathName(qubic::ActiveCpuPath()) + ")";
  return qubic::cli::RunCommandLine(
      argc, argv,
      {.name = "qubic",
       .summary = "An engine and exact solver for 4x4x4 tic-tac-toe"},
      nullptr, version);
}
