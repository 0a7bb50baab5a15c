// `qubic jobs`, through the real program and GNU parallel.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/notation.h"
#include "search/solver.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"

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
  const test::RunResult result = test::RunProgram(
      {"sh", "-c", R"(trap '' XFSZ; ulimit -f 0; exec "$0" jobs solve "$1")",
       test::ProgramPath("qubic"), job});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("error: "));
  EXPECT_FALSE(std::filesystem::exists(ResultOf(job)));
  RunAll();
  ExpectProven("draw");
}

TEST_F(Jobs, AfterKillNineUnderParallelARerunLosesOnlyTheJobsInFlight) {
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
  EXPECT_EQ(first.Wait().exit_status, 128 + SIGKILL);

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
           {"", "1:1: error: expected a line that begins with 'qubic-job 1'"},
           {"qubic-job 2 win " + fen,
            "1:11: error: this program reads version 1"},
           {"qubic-job 1 " + fen, "expected 5 words"},
           {"qubic-job 1 lose " + fen, "neither 'win' nor 'hold'"},
           {"qubic-job 1 win ?" + fen.substr(1), "1:17: error: "}}) {
    const test::RunResult result =
        test::RunQubic({"jobs", "solve", dir_.Write("a.job", text)});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace qubic
