#include "tools/cli/command_line.h"

#include <new>
#include <string_view>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/formats/characters.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/program.h"
#include "tools/cli/spelling.h"

namespace qubic::cli {
namespace {

std::vector<std::string> stored_arguments;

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

// Fails if `parser` has subcommands and was given another word.
void CheckSubcommand(const CLI::App& parser) {
  const std::vector<std::string> names = ShownSubcommands(parser);
  const std::vector<std::string> unused = parser.remaining();
  if (names.empty() || unused.empty() || unused[0].starts_with('-')) return;
  UsageError("there is no subcommand " + Quoted(unused[0]) +
             DidYouMean(unused[0], names));
}

int ParseAndRun(Parsers& parsers) try {
  // `help jobs split` is `jobs split --help`. CLI11 takes the words backwards.
  std::vector<std::string> words(Arguments().rbegin(), Arguments().rend());
  if (!words.empty() && words.back() == "help") {
    words.pop_back();
    words.insert(words.begin(), "--help");
  }
  try {
    parsers.root.parse(words);
  } catch (const CLI::ParseError& error) {
    CheckSubcommand(*Chosen(&parsers.root));
    // --help and --version come this way too.
    if (error.get_exit_code() == kExitDone) return parsers.root.exit(error);
    UsageError(Printable(error.what()));
  }
  Command* command = parsers.commands[Chosen(&parsers.root)].get();
  if (command == nullptr) UsageError("a subcommand is required");
  return command->Run();
} catch (const Failure& failure) {
  Fail(failure.error);
  if (!failure.of_usage) return kExitFailed;
  Note("Try '" + FullName(Chosen(&parsers.root)) + " --help'.");
  return kExitUsage;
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
  for (const auto& [heading, listed] : kPurposes) {
    for (const std::string_view first_word : listed) {
      CLI::App* parent = &root;
      for (const auto& [name, entry] : RegisteredCommands()) {
        if (name.substr(0, name.find(' ')) != first_word) continue;
        const std::string last_word(name.substr(name.find(' ') + 1));
        CLI::App* parser =
            parent->add_subcommand(last_word, entry->info.summary);
        parser->group(parent == &root ? heading : "Subcommands");
        declare(*parser, entry->info, entry->make);
        if (*heading != '\0') shown.emplace_back(entry->info, parser);
        if (parent == &root) parent = parser;
      }
    }
  }
}

std::vector<std::string> ShownSubcommands(const CLI::App& parser) {
  std::vector<std::string> names;
  for (const CLI::App* command : parser.get_subcommands(nullptr)) {
    if (!command->get_group().empty()) names.push_back(command->get_name());
  }
  return names;
}

int RunCommandLine(int argc, const char* const* argv,
                   const CommandInfo& program, CommandFactory fallback,
                   const std::string& version) try {
  os::PrepareProgram();
  stored_arguments.assign(argv + 1, argv + argc);
  Parsers parsers(program, fallback);
  parsers.root.set_version_flag("--version", version,
                                "Print the version and exit");
  return FinishOutput(ParseAndRun(parsers));
} catch (const std::bad_alloc& shortage) {
  // Fail would need memory.
  for (const char* part : {"qubic: error: ", ShortageText(shortage), "\n"})
    os::WriteAll(os::kStderr, part);
  return kExitFailed;
} catch (const std::system_error& error) {
  return Fail(Printable(error.what()));
}

const std::vector<std::string>& Arguments() { return stored_arguments; }

}  // namespace qubic::cli
