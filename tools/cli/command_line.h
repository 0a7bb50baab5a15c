// Parses the command line and runs the registered subcommand that it names.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tools/cli/command.h"

namespace qubic::cli {

// A parser for each registered subcommand, under one for the program.
struct Parsers {
  // `fallback`, if any, makes what runs when no subcommand is named.
  Parsers(const CommandInfo& program, CommandFactory fallback);

  CLI::App root;
  std::map<const CLI::App*, std::unique_ptr<Command>> commands;
  // The subcommands that are not hidden, in the order of --help.
  std::vector<std::pair<CommandInfo, const CLI::App*>> shown;
};

// The names of those just under `parser`.
std::vector<std::string> ShownSubcommands(const CLI::App& parser);

// Returns the exit status.
int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version);

// The arguments given to RunCommandLine, without the program's name.
const std::vector<std::string>& Arguments();

}  // namespace qubic::cli
