// Subcommands. Each registers itself from its own file:
//
//   class Hello : public cli::Command {
//     void Declare(CLI::App& app) override {
//       app.add_option("--name", name_, "Whom to greet");
//     }
//     int Run() override { ... }
//     std::string name_ = "world";
//   };
//   const cli::Registration kHello({.name = "hello",
//                                   .summary = "Greet someone",
//                                   .example = "qubic hello --name you"},
//                                  cli::Make<Hello>);
//
// Its name also goes into kPurposes, in program.h.
#pragma once

#include <memory>
#include <vector>

#include "tools/cli/arguments.h"

namespace qubic::cli {

class Command {
 public:
  virtual ~Command() = default;
  virtual void Declare(CLI::App& app) = 0;
  // Returns the exit status; see console.h.
  virtual int Run() = 0;
};

struct CommandInfo {
  // "jobs split" is a subcommand of "jobs", which is registered with no
  // factory.
  const char* name = "";
  const char* summary = "";  // One line, with no full stop.
  const char* details = "";  // Paragraphs for --help and the man page.
  const char* example = "";  // One command a line.
  bool hidden = false;
};

using CommandFactory = std::unique_ptr<Command> (*)();

template <typename T>
std::unique_ptr<Command> Make() {
  return std::make_unique<T>();
}

struct Registration {
  explicit Registration(const CommandInfo& command_info,
                        CommandFactory factory = nullptr) noexcept;

  CommandInfo info;
  CommandFactory make;
};

// In the order of kPurposes, with a group just before its subcommands.
std::vector<const Registration*> RegisteredCommands();

}  // namespace qubic::cli
