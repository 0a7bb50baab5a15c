// Parses the command line and runs the registered subcommand that it names.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace qubic::cli {

// A parser for each registered subcommand, under one for the program.
struct Parsers {
  // `fallback`, if any, makes what runs when no subcommand is named.
  Parsers(const CommandInfo& program, CommandFactory fallback);

  // That of a subcommand such as "jobs split", or the program's for "".
  CLI::App& Of(const std::string& name);

  CLI::App root;
  std::map<const CLI::App*, std::unique_ptr<Command>> commands;
};

// Returns the exit status.
int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version);

// The arguments given to RunCommandLine, without the program's name.
const std::vector<std::string>& Arguments();

}  // namespace qubic::cli
