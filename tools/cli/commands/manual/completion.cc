// The bash completion.
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tools/cli/commands/manual/manual.h"

namespace qubic::manual {
namespace {

// One arm of the script's `case`, for the subcommand called `name`.
std::string CompletionCase(
    const std::string& name, const cli::Options& options,
    const std::vector<std::unique_ptr<DescribedCommand>>& entries) {
  std::vector<std::string> words;
  const std::string prefix = name.empty() ? "" : name + " ";
  for (const auto& entry : entries) {
    const std::string other = entry->info.name;
    if (other.starts_with(prefix) &&
        other.find(' ', prefix.size()) == std::string::npos) {
      words.push_back(other.substr(prefix.size()));
    }
  }
  std::string flags = name.empty() ? "--help --version" : "--help";
  std::string values;
  bool files = false;
  for (const cli::Option& option : options.all()) {
    if (option.positional()) {
      words.insert(words.end(), option.choices.begin(), option.choices.end());
      files = files || option.choices.empty();
      continue;
    }
    absl::StrAppend(&flags, " ", option.name);
    if (option.value_name.empty()) continue;
    const bool text =
        std::holds_alternative<std::string*>(option.target) ||
        std::holds_alternative<std::optional<std::string>*>(option.target) ||
        std::holds_alternative<std::vector<std::string>*>(option.target);
    absl::StrAppend(&values, "        ", option.name, ") words='",
                    absl::StrJoin(option.choices, " "),
                    "' files=", text && option.choices.empty() ? "yes" : "''",
                    " ;;\n");
  }
  std::string arm = absl::StrCat("    '", name, "')\n      flags='", flags,
                                 "' words='", absl::StrJoin(words, " "),
                                 "' files=", files ? "yes" : "''", "\n");
  if (!values.empty()) {
    absl::StrAppend(&arm, "      case $previous in\n", values, "      esac\n");
  }
  return arm + "      ;;\n";
}

}  // namespace

std::string Completion() {
  const std::vector<std::unique_ptr<DescribedCommand>> entries =
      PublicCommands();
  std::vector<std::string> names;
  std::string arms = CompletionCase("", cli::Options(), entries);
  for (const auto& entry : entries) {
    names.push_back(absl::StrCat("'", entry->info.name, "'"));
    arms += CompletionCase(entry->info.name, entry->options, entries);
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
  mapfile -t COMPREPLY < <(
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
