// What `qubic manual` writes, from the registered subcommands.
#ifndef QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_
#define QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_

#include <memory>
#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace qubic::manual {

struct DescribedCommand {
  cli::CommandInfo info;
  std::unique_ptr<cli::Command> command;  // Owns the options' targets.
  cli::Options options;
};

inline std::vector<std::unique_ptr<DescribedCommand>> PublicCommands() {
  std::vector<std::unique_ptr<DescribedCommand>> entries;
  for (const cli::Registration* registration : cli::RegisteredCommands()) {
    if (registration->info.hidden) continue;
    DescribedCommand& entry =
        *entries.emplace_back(std::make_unique<DescribedCommand>());
    entry.info = registration->info;
    if (registration->make == nullptr) continue;
    entry.command = registration->make();
    entry.command->Declare(entry.options);
  }
  return entries;
}

std::string ManPage();
std::string Completion();

}  // namespace qubic::manual

#endif  // QUBIC_TOOLS_CLI_COMMANDS_MANUAL_MANUAL_H_
