// The man page.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "protocol/version.h"
#include "tools/cli/command_line.h"
#include "tools/cli/commands/manual/manual.h"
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
  if (*info.example == '\0') return text;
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

}  // namespace

std::string ManPage() {
  std::string page = absl::StrCat(
      R"(.TH QUBIC 1 "" "Qubic )", Version(), "\" \"User Commands\"\n",
      ".SH NAME\nqubic \\- ", absl::AsciiStrToLower(cli::kProgram.summary),
      "\n.SH SYNOPSIS\n.B qubic\n[\\fISUBCOMMAND\\fR [\\fIARGUMENTS\\fR]]\n",
      ".br\n.B qubic\n\\fB\\-\\-help\\fR | \\fB\\-\\-version\\fR\n",
      ".SH DESCRIPTION\n", Prose(cli::kProgram));
  cli::Parsers parsers(cli::kProgram, nullptr);
  std::string heading;
  for (const cli::Registration* entry : PublicCommands()) {
    const std::string purpose = cli::PurposeOf(entry->info.name);
    if (!purpose.empty() && std::exchange(heading, purpose) != purpose) {
      absl::StrAppend(&page, ".SH SUBCOMMANDS TO ",
                      absl::AsciiStrToUpper(purpose), "\n");
    }
    page += ManSection(entry->info, parsers.Of(entry->info.name));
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

}  // namespace qubic::manual
