// The bash completion.
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tools/cli/command_line.h"
#include "tools/cli/commands/manual/manual.h"
#include "tools/cli/program.h"

namespace qubic::manual {
namespace {

// One arm of the script's `case`, for the subcommand called `name`.
std::string CompletionCase(const std::string& name, const CLI::App& parser) {
  const std::set<std::string> paths = {"ANSWER", "COMMAND", "FILE",
                                       "FOLDER", "PROOF",   "RESULT"};
  std::vector<std::string> words;
  for (const CLI::App* subcommand : parser.get_subcommands(nullptr)) {
    if (!subcommand->get_group().empty())
      words.push_back(subcommand->get_name());
  }
  std::vector<std::string> flags;
  if (name.empty()) flags = {"--version"};
  std::string values;
  bool files = false;
  for (const CLI::Option* option : parser.get_options()) {
    const cli::OptionText text = cli::TextOf(*option);
    if (option->get_positional()) {
      words.insert(words.end(), text.choices.begin(), text.choices.end());
      files = files || text.choices.empty();
      continue;
    }
    flags.push_back(option->get_name());
    if (text.value_name.empty()) continue;
    absl::StrAppend(&values, "        ", flags.back(), ") words='",
                    absl::StrJoin(text.choices, " "),
                    "' files=", paths.contains(text.value_name) ? "yes" : "''",
                    " ;;\n");
  }
  std::string arm = absl::StrCat("    '", name, "')\n      flags='",
                                 absl::StrJoin(flags, " "), "' words='",
                                 absl::StrJoin(words, " "),
                                 "' files=", files ? "yes" : "''", "\n");
  if (!values.empty()) {
    absl::StrAppend(&arm, "      case $previous in\n", values, "      esac\n");
  }
  return arm + "      ;;\n";
}

}  // namespace

std::string Completion() {
  cli::Parsers parsers(cli::kProgram, nullptr);
  std::vector<std::string> names;
  std::string arms = CompletionCase("", parsers.root);
  for (const cli::Registration* command : PublicCommands()) {
    const std::string name = command->info.name;
    names.push_back("'" + name + "'");
    arms += CompletionCase(name, parsers.Of(name));
  }
  return absl::StrCat(R"(# shellcheck shell=bash
# Bash completion for qubic.
_qubic() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command='' word flags words files
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case ${command:+$command }$word in
      )",
                      absl::StrJoin(names, " | "),
                      R"() command=${command:+$command }$word ;;
      *) break ;;
    esac
  done
  case $command in
)",
                      arms, R"(  esac
  [[ $current == -* ]] && words=$flags files=''
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -W "$words" -- "$current"
    [[ $files ]] && compgen -f -- "$current"
  )
  if [[ $files ]]; then compopt -o filenames 2>/dev/null; fi
  return 0
}
complete -F _qubic qubic
)");
}

}  // namespace qubic::manual
