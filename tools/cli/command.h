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
// It is offered once its name is also in kPurposes, in program.h.
#pragma once

#include <map>
#include <memory>
#include <string_view>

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
};

using CommandFactory = std::unique_ptr<Command> (*)();

template <typename T>
std::unique_ptr<Command> Make() {
  return std::make_unique<T>();
}

struct Registration;

// By name, so that a group comes just before its subcommands.
inline std::map<std::string_view, const Registration*>& RegisteredCommands() {
  static std::map<std::string_view, const Registration*> commands;
  return commands;
}

struct Registration {
  explicit Registration(const CommandInfo& command_info,
                        CommandFactory factory = nullptr) noexcept
      : info(command_info), make(factory) {
    RegisteredCommands()[info.name] = this;
  }

  CommandInfo info;
  CommandFactory make;
};

}  // namespace qubic::cli
