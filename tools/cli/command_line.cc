#include "tools/cli/command_line.h"

#include <new>
#include <optional>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/program.h"
#include "tools/cli/spelling.h"

namespace qubic::cli {
namespace {

std::vector<std::string>& StoredArguments() {
  static std::vector<std::string> arguments;
  return arguments;
}

class HelpFormatter : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    return " " + TextOf(*option).value_name;
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    return TextOf(*option).help;
  }
};

std::string Footer(const CommandInfo& info) {
  return absl::StrCat(info.details, *info.details == '\0' ? "" : "\n\n",
                      "Example:\n  ",
                      absl::StrReplaceAll(info.example, {{"\n", "\n  "}}));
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

// The message, if `parser` has subcommands and was given another word.
std::optional<std::string> UnknownSubcommand(const CLI::App& parser) {
  std::vector<std::string> names;
  for (const CLI::App* command : parser.get_subcommands(nullptr)) {
    if (!command->get_group().empty()) names.push_back(command->get_name());
  }
  const std::vector<std::string> unused = parser.remaining();
  if (names.empty() || unused.empty() || unused[0].starts_with('-'))
    return std::nullopt;
  return "there is no subcommand " + Quoted(unused[0]) +
         DidYouMean(unused[0], names);
}

}  // namespace

Parsers::Parsers(const CommandInfo& program, CommandFactory fallback)
    : root(program.summary, program.name) {
  root.require_subcommand(0, 1);
  root.allow_windows_style_options(false);  // /games/1.txt is a path there too.
  root.option_defaults()->always_capture_default();
  root.formatter(std::make_shared<HelpFormatter>());
  const auto declare = [&](CLI::App& parser, const CommandInfo& info,
                           CommandFactory make) {
    parser.footer(Footer(info));
    if (make != nullptr) (commands[&parser] = make())->Declare(parser);
  };
  declare(root, program, fallback);
  for (const Registration* entry : RegisteredCommands()) {
    const std::string name = entry->info.name;
    const size_t last_word = name.rfind(' ') + 1;
    CLI::App& parser =
        *Of(name.substr(0, last_word))
             .add_subcommand(name.substr(last_word), entry->info.summary);
    const std::string purpose = PurposeOf(name);
    parser.group(purpose.empty() ? "Subcommands" : purpose);
    if (entry->info.hidden) parser.group("");
    declare(parser, entry->info, entry->make);
  }
}

CLI::App& Parsers::Of(const std::string& name) {
  CLI::App* parser = &root;
  for (const auto word : absl::StrSplit(name, ' ', absl::SkipEmpty()))
    parser = parser->get_subcommand(std::string(word));
  return *parser;
}

int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version) try {
  os::PrepareProgram();
  StoredArguments().assign(argv + 1, argv + argc);
  Parsers parsers(program, fallback);
  CLI::App& root = parsers.root;
  root.set_version_flag("--version", version, "Print the version and exit");
  // `help jobs split` is `jobs split --help`. CLI11 takes the words backwards.
  std::vector<std::string> words(Arguments().rbegin(), Arguments().rend());
  if (!words.empty() && words.back() == "help") {
    words.pop_back();
    words.insert(words.begin(), "--help");
  }
  try {
    root.parse(words);
  } catch (const CLI::Success& request) {
    if (const auto cause = UnknownSubcommand(*Chosen(&root))) {
      SetCommandName(FullName(Chosen(&root)));
      return UsageError(*cause);
    }
    return FinishOutput(root.exit(request));
  } catch (const CLI::ParseError& error) {
    SetCommandName(FullName(Chosen(&root)));
    return UsageError(
        UnknownSubcommand(*Chosen(&root)).value_or(Printable(error.what())));
  }
  SetCommandName(FullName(Chosen(&root)));
  Command* command = parsers.commands[Chosen(&root)].get();
  if (command == nullptr) return UsageError("a subcommand is required");
  return FinishOutput(command->Run());
} catch (const Failure& failure) {
  return FinishOutput(failure.of_usage
                          ? UsageError(std::string(failure.error.message()))
                          : Fail(failure.error));
} catch (const std::bad_alloc& shortage) {
  // Fail would need memory.
  for (const char* part : {"qubic: error: ", ShortageText(shortage), "\n"})
    os::WriteAll(os::kStderr, part);
  return kExitFailed;
} catch (const std::system_error& error) {
  return Fail(Printable(error.what()));
}

const std::vector<std::string>& Arguments() { return StoredArguments(); }

}  // namespace qubic::cli
