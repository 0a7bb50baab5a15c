// qubic jobs solve: one job, on any machine.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/str_format.h"
#include "search/certificate.h"
#include "search/proofs/job_tree.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"
#include "tools/commands/jobs/job_files.h"

namespace qubic::jobs {
namespace {

class SolveJob : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("JOB", &job_path_, "A file that 'qubic jobs list' named")
        .Required();
    options.Add("--out RESULT", &out_,
                "Where to write (default: NAME.result beside NAME.job)");
    flags_.Declare(
        options, "Time limit; a job that reaches it is split (default: none)");
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    if (job_path_ == "-" && !out_)
      return cli::UsageError("a job from stdin needs --out");
    const absl::StatusOr<Job> job = ReadJob(job_path_);
    if (!job.ok()) return cli::Fail(job.status());
    if (!out_) out_ = ResultPath(job_path_);
    if (const std::optional<ValueRange> value = EarlierAnswer(*job))
      return Report(*value);
    const auto solver = NewSolver(flags_);
    if (!solver.ok()) return cli::Fail(solver.status());

    ValueRange value;
    absl::StatusOr<std::string> result;
    {
      const SolverProgress progress(**solver);
      const Solution solution =
          (*solver)->Decide(job->position, job->goal, flags_.ToBudget());
      nodes_ = solution.nodes;
      if (solution.value.at_least >= job->Bound(true).at_least)
        value = job->Bound(true);
      if (solution.value.at_most <= job->Bound(false).at_most)
        value = job->Bound(false);
      result = value == ValueRange{}
                   ? TimeoutText(*job, solution.outlook)
                   : (*solver)->Certify(job->position, value,
                                        {.stop = &cli::CatchInterrupt()});
    }
    if (cli::Interrupted()) return cli::kExitInterrupted;
    if (!result.ok()) return cli::Fail(result.status());
    // A twin of this job may have finished meanwhile.
    if (const std::optional<ValueRange> known = EarlierAnswer(*job))
      return Report(*known);
    const absl::Status status = cli::WriteFileAtomically(*out_, *result);
    return status.ok() ? Report(value) : cli::Fail(status);
  }

  std::optional<ValueRange> EarlierAnswer(const Job& job) const {
    std::error_code ignored;
    if (*out_ == "-" || !std::filesystem::is_regular_file(*out_, ignored))
      return std::nullopt;
    const absl::StatusOr<JobResult> result = ReadResult(*out_, job);
    if (!result.ok() || result->kind == JobResult::Kind::kOutOfTime ||
        !FlawIn(*out_).empty()) {
      return std::nullopt;
    }
    return job.Bound(result->kind == JobResult::Kind::kReached);
  }

  int Report(ValueRange value) const {
    if (*out_ == "-") return cli::kExitDone;
    if (json_) {
      cli::PrintJson(cli::Json::Object({{"value", ClaimName(value)},
                                        {"result", *out_},
                                        {"nodes", nodes_},
                                        {"seconds", stopwatch_.seconds()}}));
    } else {
      cli::Print(absl::StrFormat("%s\t%s\t%d\t%.6f\n", ClaimName(value), *out_,
                                 nodes_, stopwatch_.seconds()));
    }
    return cli::kExitDone;
  }

  std::string job_path_;
  std::optional<std::string> out_;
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
         "is left alone.",
     .example = "qubic jobs list big | parallel qubic jobs solve --time 600"},
    cli::Make<SolveJob>);

}  // namespace
}  // namespace qubic::jobs
