// The only file that includes CLI11, which is slow to compile.
#include "tools/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <deque>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <system_error>
#include <variant>
#include <vector>

#include "engine/formats/characters.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/program.h"

namespace qubic::cli {
namespace {

struct Subcommand {
  CLI::App* parser = nullptr;
  std::unique_ptr<Command> command;
  Options options;
};

std::vector<std::string>& StoredArguments() {
  static std::vector<std::string> arguments;
  return arguments;
}

void AddOption(const Option& option, CLI::App& parser) {
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    parser.add_flag(option.name, **flag, option.FullHelp());
    return;
  }
  const auto assign = [&option](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      const std::string fault = option.Assign(text);
      if (!fault.empty()) throw CLI::ValidationError(option.name, fault);
    }
    return true;
  };
  CLI::Option* added =
      parser.add_option(option.name, assign, option.FullHelp());
  added->required(option.required);
  if (!option.positional()) added->option_text(option.value_name);
  if (!std::holds_alternative<std::vector<std::string>*>(option.target)) return;
  added->take_all();
  if (option.positional()) {
    added->expected(1, -1)->allow_extra_args()->option_text(" ");
  }
}

std::string Footer(const CommandInfo& info) {
  std::string footer = info.details;
  if (*info.example == '\0') return footer;
  footer += footer.empty() ? "Example:\n  " : "\n\nExample:\n  ";
  for (const char c : std::string_view(info.example)) {
    footer += c;
    if (c == '\n') footer += "  ";
  }
  return footer;
}

// "qubic jobs split".
std::string FullName(const CLI::App* parser) {
  const CLI::App* parent = parser->get_parent();
  return (parent == nullptr ? "" : FullName(parent) + " ") + parser->get_name();
}

const CLI::App* Chosen(const CLI::App* parser) {
  const std::vector<CLI::App*> chosen = parser->get_subcommands();
  return chosen.empty() ? parser : Chosen(chosen.front());
}

std::string Explain(const CLI::ParseError& error, const CLI::App& parser) {
  const std::vector<std::string> unused = parser.remaining();
  const bool is_group = !parser.get_subcommands(nullptr).empty();
  if (is_group && !unused.empty() && !unused[0].starts_with('-')) {
    return "there is no subcommand " + Quoted(unused[0]);
  }
  return Printable(error.what());
}

int RunGuarded(Command& command) {
  try {
    return FinishOutput(command.Run());
  } catch (const std::bad_alloc&) {
    return Fail("out of memory");
  } catch (const std::system_error& error) {
    return Fail(Printable(error.what()));
  }
}

}  // namespace

int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version) {
  os::PrepareProgram();
  StoredArguments().assign(argv + 1, argv + argc);
  CLI::App root(program.summary, program.name);
  root.set_version_flag("--version", version, "Print the version and exit");
  root.require_subcommand(0, 1);
  root.allow_windows_style_options(false);  // /games/1.txt is a path there too.

  std::map<std::string, Subcommand> subcommands;
  const auto add = [&](const std::string& name, CLI::App* parser,
                       const CommandInfo& info, CommandFactory make) {
    Subcommand& subcommand = subcommands[name];
    subcommand.parser = parser;
    parser->footer(Footer(info));
    if (make == nullptr) return;
    subcommand.command = make();
    subcommand.command->Declare(subcommand.options);
    for (const Option& option : subcommand.options.all()) {
      AddOption(option, *parser);
    }
  };
  add(program.name, &root, program, fallback);
  for (const Registration* entry : RegisteredCommands()) {
    const std::string name = std::string(program.name) + " " + entry->info.name;
    const size_t space = name.rfind(' ');
    CLI::App* parser = subcommands.at(name.substr(0, space))
                           .parser->add_subcommand(name.substr(space + 1),
                                                   entry->info.summary);
    const std::string purpose = PurposeOf(entry->info.name);
    parser->group(purpose.empty() ? "Subcommands" : purpose);
    if (entry->info.hidden) parser->group("");
    add(name, parser, entry->info, entry->make);
  }

  try {
    root.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return FinishOutput(root.exit(request));
  } catch (const CLI::ParseError& error) {
    SetCommandName(FullName(Chosen(&root)));
    return UsageError(Explain(error, *Chosen(&root)));
  }
  const std::string name = FullName(Chosen(&root));
  SetCommandName(name);
  Command* command = subcommands.at(name).command.get();
  if (command == nullptr) return UsageError("a subcommand is required");
  return RunGuarded(*command);
}

const std::vector<std::string>& Arguments() { return StoredArguments(); }

}  // namespace qubic::cli
