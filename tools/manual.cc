// qubic manual: the man page and the bash completion, made from the registered
// subcommands. The build runs it; see cmake/install.cmake.
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "protocol/version.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/program.h"

namespace qubic {
namespace {

struct Entry {
  cli::CommandInfo info;
  std::unique_ptr<cli::Command> command;  // Owns the options' targets.
  cli::Options options;
};

std::vector<std::unique_ptr<Entry>> PublicCommands() {
  std::vector<std::unique_ptr<Entry>> entries;
  for (const cli::Registration* registration : cli::RegisteredCommands()) {
    if (registration->info.hidden) continue;
    Entry& entry = *entries.emplace_back(std::make_unique<Entry>());
    entry.info = registration->info;
    if (registration->make == nullptr) continue;
    entry.command = registration->make();
    entry.command->Declare(entry.options);
  }
  return entries;
}

std::string Roff(const std::string& text) {
  return absl::StrCat("\\&", absl::StrReplaceAll(text, {{"\\", "\\e"},
                                                        {"-", "\\-"},
                                                        {"'", "\\(aq"},
                                                        {"\n", "\n\\&"}}));
}

std::string Verbatim(const std::string& text) {
  return absl::StrCat(".PP\n.nf\n", Roff(text), "\n.fi\n");
}

std::string Prose(const cli::CommandInfo& info) {
  std::string text;
  for (const absl::string_view part :
       absl::StrSplit(info.details, "\n\n", absl::SkipEmpty())) {
    const std::string paragraph(part);
    const bool is_table = paragraph.find("  ") != std::string::npos;
    text += is_table ? Verbatim(paragraph)
                     : absl::StrCat(".PP\n", Roff(paragraph), "\n");
  }
  if (*info.example == '\0') return text;
  return absl::StrCat(text, ".PP\nExample:\n.RS\n", Verbatim(info.example),
                      ".RE\n");
}

std::string ManSection(const Entry& entry) {
  std::string usage = absl::StrCat("qubic ", entry.info.name);
  std::string options;
  for (const cli::Option& option : entry.options.all()) {
    if (option.positional()) absl::StrAppend(&usage, " ", option.name);
    absl::StrAppend(&options, ".TP\n\\fB", Roff(option.name), "\\fR");
    if (!option.value_name.empty()) {
      absl::StrAppend(&options, " \\fI", Roff(option.value_name), "\\fR");
    }
    absl::StrAppend(&options, "\n", Roff(option.FullHelp()), "\n");
  }
  return absl::StrCat(".SS \"", usage, "\"\n", Roff(entry.info.summary), ".\n",
                      options, Prose(entry.info));
}

std::string ManPage() {
  std::string page = absl::StrCat(
      R"(.TH QUBIC 1 "" "Qubic )", Version(), "\" \"User Commands\"\n",
      ".SH NAME\nqubic \\- ", absl::AsciiStrToLower(cli::kProgram.summary),
      "\n.SH SYNOPSIS\n.B qubic\n[\\fISUBCOMMAND\\fR [\\fIARGUMENTS\\fR]]\n",
      ".br\n.B qubic\n\\fB\\-\\-help\\fR | \\fB\\-\\-version\\fR\n",
      ".SH DESCRIPTION\n", Prose(cli::kProgram), ".SH SUBCOMMANDS\n");
  for (const auto& entry : PublicCommands()) page += ManSection(*entry);
  return page + R"(.SH FILES
A board file has four rows and then the side to move.
Each row holds its cells in layers 0 to 3:
.PP
.RS
.nf
XO\-\- X\-\-\- X\-\-\- \-\-\-\-
X\-\-\- \-\-\-\- \-\-\-\- \-\-\-\-
\-\-\-\- \-O\-\- \-\-\-\- \-O\-\-
XO\-\- \-\-\-\- \-\-\-\- \-\-\-\-
O
.fi
.RE
.PP
One-line notation is the same with / between the rows and no spaces in them.
A game file has a move on each line, such as 3 0 3, and may begin with
.B start
and a position in one-line notation.
.PP
The examples' positions/ folder is installed in share/qubic, and the full manual
in share/doc/qubic.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B QUBIC_CPU
Set to portable, turns the tuned processor path off.
.SH EXIT STATUS
0 when done, also with warnings; 1 for bad input or a failed operation;
2 for wrong usage; 130 when Ctrl-C cut the work short.
)";
}

// One arm of the script's `case`, for the subcommand called `name`.
std::string CompletionCase(const std::string& name, const cli::Options& options,
                           const std::vector<std::unique_ptr<Entry>>& entries) {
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

std::string Completion() {
  const std::vector<std::unique_ptr<Entry>> entries = PublicCommands();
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

class Manual : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("KIND", &kind_, "What to write")
        .Choices({"man", "bash"})
        .Required();
    options.Add("--out FILE", &out_, "Where to write it");
  }

  int Run() override {
    const absl::Status status = cli::WriteFileAtomically(
        out_, kind_ == "man" ? ManPage() : Completion());
    return status.ok() ? cli::kExitDone : cli::Fail(status);
  }

  std::string kind_;
  std::string out_ = "-";
};

const cli::Registration kManual(
    {.name = "manual",
     .summary = "Write the man page or the bash completion",
     .example = "qubic manual man | man -l -",
     .hidden = true},
    cli::Make<Manual>);

}  // namespace
}  // namespace qubic
