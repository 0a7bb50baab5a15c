// What `qubic manual` writes, from the registered subcommands.
#ifndef QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_
#define QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_

#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace qubic::manual {

inline std::vector<const cli::Registration*> PublicCommands() {
  std::vector<const cli::Registration*> commands = cli::RegisteredCommands();
  std::erase_if(commands, [](const auto* each) { return each->info.hidden; });
  return commands;
}

std::string ManPage();
std::string Completion();

}  // namespace qubic::manual

#endif  // QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_
