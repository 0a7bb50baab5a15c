// The examples of docs/teaching.md, as they stand there.
#ifndef _WIN32
#include <filesystem>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tests/tools/cli/commands/mark/model_program.h"
#include "tools/cli/commands/mark/causes.h"
#include "tools/cli/commands/mark/report.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::StartsWith;

class TeachingPage : public testing::Test {
 protected:
  // The fenced block that has `words`.
  std::string Block(const std::string& words) const {
    const size_t start =
        page_.find('\n', page_.rfind("```", page_.find(words))) + 1;
    return page_.substr(start, page_.find("```", start) - start);
  }

  RunResult Shell(const std::string& script) const {
    return RunProgram({"sh", "-c",
                       R"(cd "$0" && PATH="${1%/*}:$PATH" && eval "$2")",
                       dir_.path(), ProgramPath("qubic"), script});
  }

  void AddProgram(const std::string& name, const std::string& script) const {
    std::filesystem::permissions(dir_.Write(name, "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
  }

  std::string page_ = Contents(SourcePath("docs/teaching.md"));
  TempDir dir_;
};

TEST_F(TeachingPage, MarksOneAnswer) {
  ASSERT_EQ(Shell(Block("--out set")).exit_status, 0);
  dir_.Write("answer.txt", Block("*O-O"));
  const std::string command =
      "qubic analyze force set/03.txt --check answer.txt";
  EXPECT_EQ("$ " + command + "\n" + Shell(command).out, Block(command));
}

TEST_F(TeachingPage,
       ShowsTheFeedbackAndTheMarksOfAProgramWithNoSpaceDiagonals) {
  const std::vector<mark::Case> cases = mark::QueryCases(1);
  const mark_test::ModelProgram program =
      mark_test::Without(mark_test::IsCornerToCorner);
  mark::Report report{"./mine", cases, {}};
  for (const mark::Case& one : cases) {
    // The model prints no spaces between the layers.
    std::string rows = program.Answer(one.text, one.query);
    for (int at = 67; at > 0 && !one.is_illegal(); --at) {
      if (at % 17 % 4 == 0 && at % 17 % 16 != 0) rows.insert(at, " ");
    }
    report.results.push_back(mark::Judge(one, {rows}));
  }
  report.causes = mark::Causes(cases, report.results);
  const std::string command = "$ qubic mark queries ./mine\n";
  EXPECT_EQ(command + report.Page(1), Block("Right by topic"));
  report.program = "class/bob";
  EXPECT_THAT(Block("\"class/bob\""),
              AllOf(StartsWith(report.CsvHeader()),
                    EndsWith(report.CsvRow("feedback/02-class_bob.txt"))));
}

TEST_F(TeachingPage, MarksProgramsThatReadStdin) {
  ASSERT_EQ(Shell("mkdir class").exit_status, 0);
  AddProgram("class/it's $ann", "read -r move && echo \"Read $move\"");
  EXPECT_THAT(Shell(Block("sh -c")).out,
              ContainsRegex("It printed:\n    Read [0-3] [0-3] [0-3]\n"));
}

}  // namespace
}  // namespace qubic::test
#endif  // _WIN32
