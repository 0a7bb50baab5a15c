// Parses the command line and runs the registered subcommand that it names.
#ifndef QUBIC_TOOLS_CLI_COMMAND_LINE_H_
#define QUBIC_TOOLS_CLI_COMMAND_LINE_H_

#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace qubic::cli {

// `program` describes the program itself, and its factory, if any, is what runs
// when no subcommand is named. Returns the exit status.
int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version);

// The arguments given to RunCommandLine, without the program's name.
const std::vector<std::string>& Arguments();

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_COMMAND_LINE_H_
