// qubic manual: the man page and the bash completion, made from the registered
// subcommands. The build runs it; see cmake/install.cmake.
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "protocol/version.h"
#include "tools/cli/command.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/program.h"

namespace qubic::manual {
namespace {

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
  return absl::StrCat(text, ".PP\nExample:\n.RS\n", Verbatim(info.example),
                      ".RE\n");
}

std::string ManSection(const cli::CommandInfo& info, const CLI::App& parser) {
  std::string usage = absl::StrCat("qubic ", info.name);
  std::string options;
  for (const CLI::Option* option : parser.get_options()) {
    if (option == parser.get_help_ptr()) continue;
    const cli::OptionText text = cli::TextOf(*option);
    if (option->get_positional()) {
      absl::StrAppend(&usage, " ", option->get_name(),
                      option->get_expected_max() > 1 ? "..." : "");
    }
    absl::StrAppend(&options, ".TP\n\\fB", Roff(option->get_name()), "\\fR");
    if (!text.value_name.empty()) {
      absl::StrAppend(&options, " \\fI", Roff(text.value_name), "\\fR");
    }
    absl::StrAppend(&options, "\n", Roff(text.help), "\n");
  }
  return absl::StrCat(".SS \"", usage, "\"\n", Roff(info.summary), ".\n",
                      options, Prose(info));
}

std::string ManPage(const cli::Parsers& parsers) {
  std::string page = absl::StrCat(
      R"(.TH QUBIC 1 "" "Qubic )", Version(), "\" \"User Commands\"\n",
      ".SH NAME\nqubic \\- ", absl::AsciiStrToLower(cli::kProgram.summary),
      "\n.SH SYNOPSIS\n.B qubic\n[\\fISUBCOMMAND\\fR [\\fIARGUMENTS\\fR]]\n",
      ".br\n.B qubic\n\\fB\\-\\-help\\fR | \\fB\\-\\-version\\fR\n",
      ".SH DESCRIPTION\n", Prose(cli::kProgram));
  std::string heading;
  for (const auto& [info, parser] : parsers.shown) {
    const std::string purpose = parser->get_group();
    if (parser->get_parent() == &parsers.root &&
        std::exchange(heading, purpose) != purpose) {
      absl::StrAppend(&page, ".SH SUBCOMMANDS TO ",
                      absl::AsciiStrToUpper(purpose), "\n");
    }
    page += ManSection(info, *parser);
  }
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
A game file lists moves such as 3 0 3 or 303, one or more on a line, with or
without move numbers and players. It may begin with
.B start
and a position in one-line notation.
Tags, {comments}, side lines in parentheses and a closing result, as in chess,
are not played.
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
0 when done, also with warnings; 1 for bad input, a failed operation, a
wrong answer under \-\-check, or a
warning under \-\-strict;
2 for wrong usage; 130 when Ctrl-C cut the work short.
)";
}

// One arm of the script's `case`, for the subcommand called `name`.
std::string CompletionCase(const std::string& name, const CLI::App& parser) {
  const std::set<std::string> paths = {"ANSWER", "COMMAND", "FILE",
                                       "FOLDER", "PROOF",   "RESULT"};
  std::vector<std::string> words = cli::ShownSubcommands(parser);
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

std::string Completion(const cli::Parsers& parsers) {
  std::vector<std::string> names;
  std::string arms = CompletionCase("", parsers.root);
  for (const auto& [info, parser] : parsers.shown) {
    names.push_back(absl::StrCat("'", info.name, "'"));
    arms += CompletionCase(info.name, *parser);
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

class Manual : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("KIND", kind_, "What to write")
        ->transform(CLI::IsMember({"man", "bash"}, CLI::ignore_case))
        ->required();
    app.add_option("--out", out_, "Where to write it")->type_name("FILE");
  }

  int Run() override {
    const cli::Parsers parsers(cli::kProgram, nullptr);
    cli::OrFail(cli::WriteFileAtomically(
        out_, kind_ == "man" ? ManPage(parsers) : Completion(parsers)));
    return cli::kExitDone;
  }

  std::string kind_;
  std::string out_ = "-";
};

const cli::Registration kManual(
    {.name = "manual",
     .summary = "Write the man page or the bash completion",
     .example = "qubic manual man | man -l -"},
    cli::Make<Manual>);

}  // namespace
}  // namespace qubic::manual
