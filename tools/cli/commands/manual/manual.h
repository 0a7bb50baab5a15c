// What `qubic manual` writes, from the registered subcommands.
#pragma once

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
