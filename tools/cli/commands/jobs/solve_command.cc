// qubic jobs solve: one job, on any machine.

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "search/certificate.h"
#include "search/proofs/job_tree.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/commands/jobs/job_files.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic::jobs {
namespace {

// A scheduler's SIGTERM counts as the time limit, or a job that is too long for
// it would never be split. GNU parallel, which sets this variable for its jobs,
// sends the same signal for Ctrl-C.
bool SchedulerEndedJob() {
  return cli::Terminated() && std::getenv("PARALLEL_SEQ") == nullptr;
}

bool StoppedByUser() { return cli::Interrupted() && !SchedulerEndedJob(); }

class SolveJob : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("JOB", job_path_, "A file that 'qubic jobs list' named")
        ->required();
    app.add_option("--out", out_,
                   "Where to write (default: NAME.result beside NAME.job)")
        ->type_name("RESULT");
    flags_.threads = "1";  // A machine usually runs one job on each core.
    flags_.Declare(
        app, "Time limit; a job that reaches it is split (default: none)");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::RefuseIf(job_path_ == "-" && !out_, "a job from stdin needs --out");
    // Only a user who names both files may mean a pipe.
    if (!out_) cli::OrFail(CheckNotSpecial(job_path_));
    job_ = cli::OrFail(ReadJob(job_path_));
    result_path_ = out_.value_or(ResultPath(job_path_));
    if (const std::optional<ValueRange> known = EarlierAnswer())
      return Report(*known);
    cli::OrFail(out_ ? cli::CheckOutput(result_path_, job_path_)
                     : cli::CheckReplaceable(result_path_, job_path_));

    const WatchedSolver solver(flags_, /*for_proofs=*/true);
    const Solution solution = Decide(*solver);
    nodes_ = solution.nodes;
    ValueRange value;
    if (solution.value.at_least >= job_.Bound(true).at_least)
      value = job_.Bound(true);
    if (solution.value.at_most <= job_.Bound(false).at_most)
      value = job_.Bound(false);
    absl::StatusOr<std::string> result;
    if (value != ValueRange{})
      result = CertifyUntilInterrupted(*solver,
                                       {job_.position, value, job_.horizon});
    if (!result.ok() && SchedulerEndedJob()) value = {};
    if (value == ValueRange{}) {
      if (StoppedByUser()) return cli::kExitInterrupted;
      result = TimeoutText(job_, solution.outlook);
    }
    // A twin of this job may have finished meanwhile.
    if (const std::optional<ValueRange> known = EarlierAnswer())
      return Report(*known);
    absl::Status status = result.status();
    if (status.ok()) {
      status = out_ ? cli::WriteFileAtomically(result_path_, *result)
                    : cli::ReplaceFile(result_path_, *result);
    }
    if (status.ok()) return Report(value);
    return FailWithValue(
        status, "result",
        job_.horizon && !value.settled() ? ValueRange{} : value);
  }

  // With a horizon, the value is that of a game which is drawn there.
  Solution Decide(Solver& solver) const {
    if (!job_.horizon)
      return solver.Decide(job_.position, job_.goal, flags_.ToBudget());
    const Player mover = job_.position.mover();
    const bool attacking = job_.goal == Goal::kWin;
    Solution solution =
        solver.DecideWithin(job_.position, attacking ? mover : Opponent(mover),
                            *job_.horizon, flags_.ToBudget());
    if (solution.distance.at_least > 0) solution.value = job_.Bound(!attacking);
    return solution;
  }

  std::optional<ValueRange> EarlierAnswer() const {
    std::error_code ignored;
    if (result_path_ == "-" ||
        !std::filesystem::is_regular_file(result_path_, ignored))
      return std::nullopt;
    const absl::StatusOr<JobResult> result = ReadResult(result_path_, job_);
    if (!result.ok() || result->kind == JobResult::Kind::kOutOfTime ||
        !FlawIn(result_path_).empty()) {
      return std::nullopt;
    }
    return job_.Bound(result->kind == JobResult::Kind::kReached);
  }

  int Report(ValueRange value) const {
    const std::string claim = ClaimWord({{}, value, job_.horizon});
    const double seconds = stopwatch_.seconds();
    if (result_path_ != "-") {
      cli::PrintResult(
          json_,
          {{"value", claim},
           {"result", cli::FileNameJson(result_path_)},
           {"nodes", nodes_},
           {"seconds", seconds}},
          absl::StrFormat("%s\t%s\t%d\t%.6f", claim, Printable(result_path_),
                          nodes_, seconds));
    }
    // `sbatch --wait` passes a job's status on, and a split is no failure.
    return StoppedByUser() ? cli::kExitInterrupted : cli::kExitDone;
  }

  std::string job_path_;
  std::optional<std::string> out_;
  std::string result_path_;
  Job job_{};
  cli::SearchFlags flags_;
  bool json_ = false;
  uint64_t nodes_ = 0;
  cli::Stopwatch stopwatch_;
};

const cli::Registration kSolveJob(
    {.name = "jobs solve",
     .summary = "Solve one job, and write its result",
     .details =
         "It needs nothing but the job's file. A job that is already answered\n"
         "is left alone. SIGTERM counts as reaching the time limit, except\n"
         "under GNU parallel, which sends it for Ctrl-C.",
     .example = "qubic jobs list big | parallel qubic jobs solve --time 600"},
    cli::Make<SolveJob>);

}  // namespace
}  // namespace qubic::jobs
