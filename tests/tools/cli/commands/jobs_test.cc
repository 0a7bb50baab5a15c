// `qubic jobs`, through the real program and GNU parallel.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/certificate.h"
#include "search/solver.h"
#include "tests/support/certificates.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/tools/cli/signals.h"
#include "tools/cli/commands/jobs/job_files.h"

namespace qubic {
namespace {

using testing::HasSubstr;

class Jobs : public testing::Test {
 protected:
  // A suite position with that value, needing some hundreds of nodes.
  static Position Middling(const std::string& value) {
    const auto solver = *Solver::Create({.hash_bytes = 1 << 20});
    for (const auto& [position, label] : test::Suite("middle")) {
      if (label != value) continue;
      solver->Clear();
      const uint64_t nodes = solver->Solve(position, {.nodes = 500}).nodes;
      if (nodes > 90 && nodes < 220) return position;
    }
    ADD_FAILURE() << "no such position";
    return {};
  }

  static Position Easy(const std::string& value) {
    for (const auto& [position, label] : test::Suite("end")) {
      if (label == value) return position;
    }
    ADD_FAILURE() << "no such position";
    return {};
  }

  std::vector<std::string> Split(const Position& position, const char* depth) {
    fen_ = ToNotation(position);
    return test::Lines(test::RunQubic({"jobs", "split", "--fen", fen_, "--dir",
                                       folder_, "--depth", depth})
                           .out);
  }
  std::vector<std::string> List() const {
    return test::Lines(test::RunQubic({"jobs", "list", folder_}).out);
  }
  test::RunResult Merge() const {
    return test::RunQubic({"jobs", "merge", folder_, "--out", proof_});
  }
  static std::string ResultOf(const std::string& job) {
    return job.substr(0, job.size() - 3) + "result";
  }

  // Returns the number of rounds.
  int RunAll(const char* seconds = "1000") const {
    int rounds = 0;
    for (auto jobs = List(); !jobs.empty() && rounds < 100;
         jobs = List(), ++rounds) {
      for (const std::string& job : jobs) {
        EXPECT_EQ(test::RunQubic(
                      {"jobs", "solve", job, "--time", seconds, "--hash", "1"})
                      .exit_status,
                  0);
      }
    }
    return rounds;
  }

  void ExpectProven(const std::string& value) const {
    EXPECT_EQ(Merge().out, value + "\n");
    EXPECT_THAT(test::RunQubic({"verify", proof_}).out,
                testing::EndsWith(value + " " + fen_ + "\n"));
  }

  test::TempDir dir_;
  std::string folder_ = dir_.Path("big");
  std::string proof_ = dir_.Path("big.proof");
  std::string fen_;
};

class JobsOfEachValue : public Jobs,
                        public testing::WithParamInterface<const char*> {};

TEST_P(JobsOfEachValue, ThoseOutOfTimeAreSplitUntilTheMergeIsProven) {
  Split(Middling(GetParam()), "0");
  EXPECT_EQ(Merge().out, "unknown\n");
  EXPECT_FALSE(std::filesystem::exists(proof_));
  // With no time, a job gets only the nodes before its first look at the clock.
  EXPECT_GT(RunAll("0"), 1);
  ExpectProven(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Values, JobsOfEachValue,
                         testing::Values("win", "draw", "loss"));

TEST_F(Jobs, EquivalentRepliesMakeOneJob) {
  EXPECT_EQ(Split(test::Played("001"), "1").size(), 23);
}

TEST_F(Jobs, AFinishedGameIsProvenToo) {
  Split(test::Played("000 100 001 101 002 102 003"), "2");
  RunAll();
  ExpectProven("loss");
}

TEST_F(Jobs, AFolderIsNotTakenOverByAnotherPosition) {
  const std::vector<std::string> jobs = Split(test::Played("001"), "1");
  EXPECT_EQ(Split(test::Played("001"), "1"), jobs);
  const test::RunResult other = test::RunQubic(
      {"jobs", "split", "--fen", ToNotation({}), "--dir", folder_});
  EXPECT_EQ(other.exit_status, 1);
  EXPECT_THAT(other.err, HasSubstr("another position"));
  EXPECT_EQ(List(), jobs);
}

TEST_F(Jobs, MissingMisplacedAndDamagedResultsAreRunAgain) {
  const std::vector<std::string> jobs =
      Split(test::Played("000 110 003 113 030"), "1");
  ASSERT_GE(jobs.size(), 3);
  RunAll();
  const std::string value = test::Lines(Merge().out).at(0);
  const std::string good = test::Contents(ResultOf(jobs[0]));
  EXPECT_EQ(
      test::RunQubic({"jobs", "solve", jobs[0], "--time", "0"}).exit_status, 0);
  EXPECT_EQ(test::Contents(ResultOf(jobs[0])), good);

  std::filesystem::resize_file(ResultOf(jobs[0]), good.size() - 1);
  const test::RunResult damaged = Merge();
  EXPECT_EQ(damaged.out, "unknown\n");
  EXPECT_THAT(damaged.err, HasSubstr("truncated"));
  std::filesystem::rename(ResultOf(jobs[1]), ResultOf(jobs[2]));
  EXPECT_THAT(Merge().err, HasSubstr("not a result of its job"));
  EXPECT_THAT(List(), testing::UnorderedElementsAre(jobs[0], jobs[1], jobs[2]));
  RunAll();
  ExpectProven(value);
}

TEST_F(Jobs, AFullDiskLeavesNoHalfResult) {
  const std::string job = Split(Middling("draw"), "0").at(0);
  const test::RunResult result =
      test::RunProgram({"sh", "-c", R"(ulimit -f 0; exec "$0" jobs solve "$1")",
                        test::ProgramPath("qubic"), job});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("error: "));
  EXPECT_FALSE(std::filesystem::exists(ResultOf(job)));
  RunAll();
  ExpectProven("draw");
}

TEST_F(Jobs, AfterKillNineUnderParallelARerunLosesOnlyTheJobsInFlight) {
  test::RequireLinux("setsid");
  const std::vector<std::string> jobs = Split(test::Played("000 110 003"), "1");
  ASSERT_GT(jobs.size(), 20);
  // In a session of its own, so that the kill reaches every job and nothing
  // else.
  const std::string script =
      R"(export HOME="$2"; "$0" jobs list "$1" | parallel --will-cite -j2 "$0" jobs solve --hash 4 --no-book)";
  const std::vector<std::string> command = {
      "setsid", "sh",       "-c", script, test::ProgramPath("qubic"),
      folder_,  dir_.path()};
  test::Process first(command);
  for (int finished = 0; finished < 3; ++finished)
    ASSERT_TRUE(first.ReadLine());
  test::RunProgram(
      {"pkill", "-KILL", "--session", std::to_string(first.pid())});
  EXPECT_EQ(first.Wait().exit_status, 128 + 9);

  std::map<std::string, std::filesystem::file_time_type> kept;
  for (const std::string& job : jobs) {
    if (std::filesystem::exists(ResultOf(job)))
      kept[job] = std::filesystem::last_write_time(ResultOf(job));
  }
  EXPECT_GE(kept.size(), 3);
  for (const std::string& job : List()) EXPECT_FALSE(kept.contains(job));
  EXPECT_EQ(test::RunProgram(command).exit_status, 0);
  ExpectProven("loss");
  for (const auto& [job, time] : kept)
    EXPECT_EQ(std::filesystem::last_write_time(ResultOf(job)), time);
}

TEST_F(Jobs, BadJobFilesAreNamedWithTheirCause) {
  const std::string fen = ToNotation({});
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"", "1:1: error: expected a line that begins with 'qubic-job 2'"},
           {"qubic-job 3 win " + fen,
            "1:11: error: this program reads versions 1 and 2"},
           {"qubic-job 2 win-32 " + fen, "neither 'win' nor 'hold'"},
           {"qubic-job 1 " + fen, "expected 5 words"},
           {"qubic-job 1 lose " + fen, "neither 'win' nor 'hold'"},
           {"qubic-job 1 win ?" + fen.substr(1), "1:17: error: "}}) {
    const test::RunResult result =
        test::RunQubic({"jobs", "solve", dir_.Write("a.job", text)});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(Jobs, ResultsThatBeginWithATurnAreMerged) {
  const auto solver = *Solver::Create({.hash_bytes = 1 << 20});
  test::Random random(1);
  for (const char* depth : {"0", "1"}) {
    std::filesystem::remove_all(folder_);
    // An image that is not canonical, so that the merge needs a Turn too.
    Split(MapPosition(77, Canonical(Easy("draw")).position), depth);
    RunAll();
    for (const auto& file : std::filesystem::directory_iterator(folder_)) {
      const auto claim =
          ParseCertificateHeader(test::Contents(file.path().string()));
      if (!claim) continue;
      const auto turn = static_cast<Symmetry>(random() % kSymmetryCount);
      const std::string image =
          *solver->Certify({MapPosition(turn, claim->position), claim->value});
      Strategy strategy;
      strategy.Turn(turn);
      strategy.Append(image.substr(image.find('\n') + 1));
      const std::string result = CertificateHeader(*claim) + strategy.bytes();
      ASSERT_EQ(FlawOf(result), "");
      std::ofstream(file.path(), std::ios::binary) << result;
    }
    ExpectProven("draw");
  }
}

TEST_F(Jobs, PipesAndDevicesInTheFolderAreNeverOpened) {
  const std::string job = Split(Easy("draw"), "0").at(0);
  const auto make_pipe = [](const std::string& path) {
    std::filesystem::remove(path);
    test::MakeNamedPipe(path);
  };
  make_pipe(job);
  make_pipe(ResultOf(job));
  const auto not_regular = [](const std::string& path, const char* kind) {
    return HasSubstr(path + ": " + kind + ": this is not a regular file");
  };
  EXPECT_THAT(test::RunQubic({"jobs", "solve", job}).err,
              not_regular(job, "error"));
  EXPECT_THAT(Merge().err, not_regular(ResultOf(job), "warning"));
  RunAll();
  ExpectProven("draw");

  std::filesystem::remove(ResultOf(job));
  test::MakeSymlink("/dev/null", ResultOf(job));
  RunAll();
  ExpectProven("draw");

  std::filesystem::remove(ResultOf(job));
  std::filesystem::create_directory(ResultOf(job));
  EXPECT_THAT(test::RunQubic({"jobs", "solve", job}).err,
              HasSubstr(ResultOf(job) + ": error: cannot write: Is a dir"));

  make_pipe(folder_ + "/task.txt");
  EXPECT_THAT(Merge().err, not_regular("task.txt", "error"));
  EXPECT_THAT(
      test::RunQubic({"jobs", "split", "--fen", fen_, "--dir", folder_}).err,
      not_regular("task.txt", "error"));
}

TEST_F(Jobs, NoCommandWritesOverItsInput) {
  const std::string job = Split(Easy("draw"), "0").at(0);
  const auto refuses = [](const std::vector<std::string>& arguments) {
    const test::RunResult result = test::RunQubic(arguments);
    EXPECT_EQ(result.exit_status, 1) << arguments.back();
    EXPECT_THAT(result.err, HasSubstr("cannot write: it is "));
  };
  refuses({"jobs", "solve", job, "--out", job});
  refuses({"jobs", "merge", folder_, "--out", ResultOf(job)});

  std::ofstream(job) << fen_;
  refuses({"jobs", "split", job, "--dir", folder_, "--depth", "0"});
  EXPECT_EQ(test::Contents(job), fen_);

  RunAll();
  test::MakeSymlink(job, dir_.Path("soft"));
  std::filesystem::create_hard_link(ResultOf(job), dir_.Path("hard"));
  for (const std::string& out : {folder_ + "/../big/task.txt", job,
                                 dir_.Path("soft"), dir_.Path("hard")}) {
    refuses({"jobs", "merge", folder_, "--out", out});
  }
  proof_ = folder_ + "/final.result";
  ExpectProven("draw");
}

TEST_F(Jobs, TheValueIsGivenThoughTheWriteFails) {
  test::RequireLinux("/dev/full");
  const std::string job = Split(Easy("win"), "0").at(0);
  EXPECT_THAT(test::RunQubic({"jobs", "solve", job, "--out", "/dev/full"}).err,
              HasSubstr("no result is written; the value is win"));
  RunAll();
  proof_ = "/dev/full";
  const test::RunResult result = Merge();
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.out, "win\n");
}

TEST_F(Jobs, MessagesEscapeTheFoldersNameButTheListKeepsIt) {
  test::RequirePosix("control codes in names");
  folder_ = dir_.Path("\033[2J");
  const std::string job = Split(Easy("win"), "0").at(0);
  const auto escaped =
      testing::AllOf(HasSubstr("\\x1B[2J/"), testing::Not(HasSubstr("\033")));
  std::ofstream(ResultOf(job)) << "not a result";
  EXPECT_THAT(Merge().err, escaped);
  EXPECT_THAT(test::RunQubic({"jobs", "solve", job}).out, escaped);
  std::ofstream(ResultOf(job), std::ios::app) << "flaw";
  EXPECT_THAT(Merge().err, escaped);
  EXPECT_THAT(test::RunQubic(
                  {"jobs", "split", "--fen", ToNotation({}), "--dir", folder_})
                  .err,
              escaped);
}

TEST_F(Jobs, SigtermSplitsAJobAndCtrlCLeavesIt) {
  const std::string job = Split(test::Unsettled(), "0").at(0);
  const auto list_after = [&](int signal_number) {
    test::Process process(test::Qubic({"jobs", "solve", job, "--no-book"}));
    test::WaitUntilCatches(process, signal_number);
    process.Signal(signal_number);
    // Slurm's loop ends at any status but 0.
    EXPECT_EQ(process.Finish().exit_status, signal_number == SIGTERM ? 0 : 130);
    return List();
  };
  EXPECT_THAT(list_after(SIGINT), testing::ElementsAre(job));
  EXPECT_THAT(list_after(SIGTERM),
              testing::AllOf(testing::Not(testing::IsEmpty()),
                             testing::Not(testing::Contains(job))));
}

TEST_F(Jobs, CtrlCUnderParallelLeavesAJobToo) {
  const std::string job = Split(test::Unsettled(), "0").at(0);
  test::Process parallel({"env", "HOME=" + dir_.path(), "parallel",
                          "--will-cite", "--ungroup", "-q", "sh", "-c",
                          R"(echo $$; exec "$0" jobs solve --no-book "$1")",
                          test::ProgramPath("qubic"), ":::", job});
  test::WaitUntilCatches(std::stoi(parallel.ReadLine().value()), SIGTERM);
  parallel.Signal(SIGINT);
  parallel.Finish();
  EXPECT_THAT(List(), testing::ElementsAre(job));
}

// SIGTERM may come when the answer is known but not yet certified.
TEST_F(Jobs, ATimeoutWithASettledOutlookIsReadBack) {
  const Job job{Position(), Goal::kWin};
  const auto result = jobs::ReadResult(
      dir_.Write("a.result", jobs::TimeoutText(job, {0, kNever})), job);
  ASSERT_TRUE(result.ok());
  EXPECT_EQ(result->kind, JobResult::Kind::kOutOfTime);
}

// The scripts of docs/jobs.md, as they stand there.
class JobRecipes : public Jobs {
 protected:
  JobRecipes() {
    fen_ = ToNotation(Easy("draw"));
    dir_.Write("board.txt", fen_);
    // A job fails if its name matches $FAIL.
    Install("qubic", R"(case "$*" in "jobs solve "$FAIL)
  echo "the job failed" >&2; exit 1
esac
exec "$QUBIC" "$@")");
    Install("sbatch", test::Contents(test::SourcePath(
                          "tests/tools/cli/commands/mock_sbatch.sh")));
  }

  static std::string Block(const std::string& word) {
    const std::string page = test::Contents(test::SourcePath("docs/jobs.md"));
    const size_t start = page.rfind("```sh\n", page.find(word)) + 6;
    return page.substr(start, page.find("```", start) - start);
  }

  static std::string Loop(bool slurm) {
    std::string loop;
    for (const std::string& line : test::Lines(Block("while true"))) {
      const bool replace = slurm && line.find("parallel") != std::string::npos;
      loop += replace ? Block("sbatch --wait") : line + "\n";
    }
    return loop;
  }

  test::RunResult Run(const std::string& script,
                      const std::string& fail) const {
    return test::RunProgram({"env", "HOME=" + dir_.path(), "FAIL=" + fail,
                             "QUBIC=" + test::ProgramPath("qubic"), "sh", "-c",
                             R"(cd; PATH="$HOME:$PATH"; )" + script});
  }

  // With every `hold` job failing, or every `win` job, only a bound is proven.
  void ExpectFailureAndThenProof(const std::string& loop) const {
    EXPECT_NE(Run(loop, "*").exit_status, 0);
    const std::string first = List().at(0);
    EXPECT_NE(Run(loop, first.ends_with("hold.job") ? "*win.job" : "*hold.job")
                  .exit_status,
              0);
    EXPECT_THAT(test::RunQubic({"verify", proof_}).out, HasSubstr("\nno-"));
    const test::RunResult result = Run(loop, "nothing");
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_THAT(result.out, testing::EndsWith("\ndraw " + fen_ + "\n"));
  }

 private:
  void Install(const std::string& name, const std::string& script) const {
    std::filesystem::permissions(dir_.Write(name, "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
  }
};

TEST_F(JobRecipes, TheLoopSucceedsOnlyWithTheExactValue) {
  ExpectFailureAndThenProof(Loop(/*slurm=*/false));
}

TEST_F(JobRecipes, SoDoesTheLoopUnderSlurm) {
  ExpectFailureAndThenProof(Loop(/*slurm=*/true));
}

TEST_F(JobRecipes, SlurmTakesALongRoundAndKeepsItsErrors) {
  const test::RunResult result =
      Run("seq 2500 >round.txt; " + Block("sbatch --wait"), "*");
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(test::Contents(dir_.Path("logs/7_1.txt")), "the job failed\n");
}

}  // namespace
}  // namespace qubic
