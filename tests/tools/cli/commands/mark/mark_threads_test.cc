// `qubic mark` through the real program, with submissions that misbehave.
#include <filesystem>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tools/cli/json.h"

namespace qubic::mark_test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class MarkCommand : public testing::Test {
 protected:
  void AddScript(const std::string& name, const std::string& script) const {
    std::filesystem::create_directories(
        std::filesystem::path(dir_.Path(name)).parent_path());
    std::filesystem::permissions(dir_.Write(name, "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
  }

  // It works in the test's folder, which scripts know as $HERE.
  std::vector<std::string> Command(
      const std::vector<std::string>& arguments) const {
    std::vector<std::string> command = {
        "sh",
        "-c",
        R"(cd "$0" && mkdir -p tmp && HERE=$0 TMPDIR=tmp exec "$@")",
        dir_.path(),
        test::ProgramPath("qubic"),
        "mark"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }

  test::RunResult Mark(const std::vector<std::string>& arguments) const {
    test::RunResult result = test::RunProgram(Command(arguments));
    EXPECT_TRUE(std::filesystem::is_empty(dir_.Path("tmp")));
    return result;
  }

  // Whether a process whose id is in the file `pids` still runs.
  bool AnyLives() const {
    return test::RunProgram(
               {"sh", "-c",
                R"(for p in $(cat "$0"); do kill -0 $p && exit; done)",
                dir_.Path("pids")})
               .exit_status == 0;
  }

  test::TempDir dir_;
};

TEST_F(MarkCommand, PassesQubicsOwnReplay) {
  const test::RunResult result =
      test::RunQubic({"mark", "replay", test::ProgramPath("qubic"), "--run",
                      "{program} replay {file}", "--concurrency", "3"});
  EXPECT_EQ(result.exit_status, 0) << result.out;
  EXPECT_THAT(result.out, test::ContainsRegex(": ([0-9]+) of [0-9]+ right\n$"));
}

TEST_F(MarkCommand, RunsAFolderWithRelativePathsInAFolderThatHoldsOnlyTheCase) {
  AddScript("bin/start", R"(exec sh "$@")");
  AddScript(
      "harness.sh",
      R"(cat "$1/note" -; ls -A; echo "$2"; touch litter; echo Why >&2; exit 3)");
  AddScript("a {file}; b/note", "Found\n");
  const test::RunResult result =
      Mark({"replay", "a {file}; b", "--run",
            "bin/start harness.sh {program} 'two  words' {file}", "--json"});
  EXPECT_EQ(result.exit_status, 1);
  const cli::Json json = cli::Json::parse(result.out);
  EXPECT_EQ(json["program"], "a {file}; b");
  EXPECT_EQ(json["right"], 0);
  ASSERT_EQ(json["failures"].size(), json["cases"]);
  for (const cli::Json& failure : json["failures"]) {
    EXPECT_EQ(failure["kind"], "crash");
    EXPECT_THAT(
        failure["text"].get<std::string>(),
        AllOf(StartsWith("Crash: it exited with status 3.\n"),
              HasSubstr("    Found\n    " + failure["case"].get<std::string>() +
                        "\n    two  words\nOn stderr it printed:\n    Why\n")));
  }
}

TEST_F(MarkCommand, GivesUpAfterThreeTimeoutsAndCapsTheOutput) {
  AddScript("floods", "exec yes");
  for (const char* concurrency : {"1", "5"}) {
    const cli::Json json =
        cli::Json::parse(Mark({"queries", "floods", "--timeout", "0.1",
                               "--concurrency", concurrency, "--json"})
                             .out);
    ASSERT_EQ(json["failures"].size(), json["cases"]);
    for (size_t i = 0; i < json["failures"].size(); ++i) {
      const std::string text = json["failures"][i]["text"];
      EXPECT_EQ(json["failures"][i]["kind"], "timeout");
      EXPECT_THAT(text,
                  StartsWith(i < 3 ? "Timeout: it was still running after 0.1 s"
                                   : "Timeout: it was not run"));
      EXPECT_LT(text.size(), 2000);
    }
  }
}

TEST_F(MarkCommand, EndsWhatAProgramLeavesBehind) {
  test::RequireLinux("setsid, and the adoption of orphans");
  AddScript("leaves", R"(case $1 in *001.txt)
    sleep 999 & echo $! >>"$HERE/pids"
    setsid sleep 999 & echo $! >>"$HERE/pids"
  esac)");
  EXPECT_THAT(Mark({"replay", "leaves"}).out, HasSubstr("It printed no cube"));
  EXPECT_EQ(test::Lines(test::Contents(dir_.Path("pids"))).size(), 2);
  EXPECT_FALSE(AnyLives());
}

TEST_F(MarkCommand, CtrlCEndsTheProgramAndPrintsWhatIsKnown) {
  AddScript("stalls", R"(case $1 in *003.txt)
    echo $$ >"$HERE/pids"; kill -s INT $PPID; exec sleep 999
  esac)");
  const test::RunResult result = Mark({"replay", "stalls", "--timeout", "999",
                                       "--concurrency", "1", "--out", "marks"});
  EXPECT_EQ(result.exit_status, 130);
  EXPECT_THAT(result.out,
              test::ContainsRegex(
                  "stalls: 0 of [0-9]+ right, [0-9]+ unmarked, 2 wrong\n"));
  EXPECT_THAT(test::Contents(dir_.Path("marks/marks.csv")),
              test::ContainsRegex("\"stalls\",0,[0-9]+,[1-9]"));
  EXPECT_FALSE(AnyLives());
}

TEST_F(MarkCommand, SaysWhyAProgramDoesNotStart) {
  test::RequireLinux("the system's reasons for not starting a file");
  dir_.Write("plain", "#!/bin/sh\n");
  std::filesystem::permissions(dir_.Write("crlf", "#!/bin/sh\r\n"),
                               std::filesystem::perms::owner_all);
  std::filesystem::permissions(dir_.Write("bare", "print(1)\n"),
                               std::filesystem::perms::owner_all);
  EXPECT_THAT(Mark({"queries", "plain", "crlf", "bare", "tmp"}).out,
              AllOf(HasSubstr("chmod +x"), HasSubstr("CRLF"),
                    HasSubstr("has no #! line"), HasSubstr("it is a folder")));
  const cli::Json json =
      cli::Json::parse(Mark({"queries", "lost", "--run",
                             "sh {program} {file} {query}", "--json"})
                           .out);
  EXPECT_EQ(json["right"], 0);
  EXPECT_EQ(json["failures"][0]["kind"], "not_started");
}

TEST_F(MarkCommand, KeepsNamesAsTextAndNeverWritesOverMarks) {
  const std::vector<std::string> arguments = {
      "replay", "--out",    "marks",    "--",       "=1+1",
      "-x",     "a\",9\nb", "ann/p.py", "ann_p.py", "../\xFF"};
  EXPECT_EQ(Mark(arguments).exit_status, 1);
  const std::string marks = test::Contents(dir_.Path("marks/marks.csv"));
  EXPECT_THAT(test::Lines(marks),
              testing::ElementsAre("program,right,cases,unmarked,wins,draws,"
                                   "unfinished,ignored,causes,feedback",
                                   StartsWith(R"("./=1+1",0,)"),
                                   StartsWith(R"("./-x",0,)"),
                                   StartsWith(R"("a"",9\x0Ab",0,)"),
                                   HasSubstr("feedback/04-ann_p.py.txt"),
                                   HasSubstr("feedback/05-ann_p.py.txt"),
                                   HasSubstr("feedback/06-..__.txt")));
  EXPECT_THAT(test::Contents(dir_.Path("marks/feedback/04-ann_p.py.txt")),
              StartsWith("ann/p.py: 0 of"));
  EXPECT_EQ(
      test::RunQubic({"replay", dir_.Path("marks/cases/001.txt"), "--strict"})
          .exit_status,
      0);
  EXPECT_THAT(Mark(arguments).err, HasSubstr("not empty"));
  EXPECT_EQ(test::Contents(dir_.Path("marks/marks.csv")), marks);
}

TEST_F(MarkCommand, RefusesATemplateThatCannotWork) {
  for (const auto& [text, cause] :
       {std::pair("python3 {program}", "it must have {file}"),
        {"", "it must have {file}"},
        {"python3 mine.py {file}", "it must have {program}"},
        {"{program} {board}", "there is no {board}"},
        {"{program} {file} {query}", "there is no {query}"},
        {"{program} < {file}", "no shell reads it"},
        {"{program} '{file}", "a quote is never closed"}}) {
    const test::RunResult result =
        test::RunQubic({"mark", "replay", "a", "b", "--run", text});
    EXPECT_EQ(result.exit_status, 2) << text;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace qubic::mark_test
