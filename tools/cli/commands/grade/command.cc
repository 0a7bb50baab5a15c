// qubic grade: how good an engine is, by the solver and by the skill levels.
#include "tools/cli/command.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "search/solver.h"
#include "system/system.h"
#include "tools/cli/commands/grade/grader.h"
#include "tools/cli/commands/match/arguments.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/names.h"
#include "tools/cli/commands/match/referee.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/commands/match/runner.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic::grade {
namespace {

constexpr int kUsualMovetimeMs = 20;

class Grade : public cli::Command, Grader {
  void Declare(CLI::App& app) override {
    app.add_option("--engine", engine_.command,
                   "A program or a shell command that speaks the protocol")
        ->type_name("COMMAND")
        ->required();
    app.add_option("--name", engine_.name, "What to call it");
    app.add_option("--option", engine_.options,
                   "An engine option; may be repeated")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    app.add_option("--movetime", movetime_,
                   "Time for each move (default: 20, if there is no limit)")
        ->type_name("MS")
        ->transform(cli::Whole(1, 1'000'000'000));
    app.add_option("--depth", depth_, "Search depth")
        ->transform(cli::Whole(1, 1000));
    app.add_option("--nodes", nodes_, "Nodes for each move")
        ->transform(cli::Whole(1, INT64_MAX));
    app.add_option("--timeout", timeout_seconds_,
                   "How far past its time a move may come")
        ->type_name("SECONDS")
        ->transform(cli::Decimal(0.001, 1e6));
    match::DeclareStartTimeout(app, start_timeout_seconds_);
    app.add_option("--positions", positions_, "How many positions to set")
        ->transform(cli::Whole(0, 100'000));
    app.add_option("--games", games_,
                   "Games against each level: an even number from 4, or 0")
        ->transform(cli::Whole(0, 1000));
    app.add_option("--concurrency", settings_.concurrency, "Games at a time")
        ->transform(cli::Whole(1, match::kMostConcurrency));
    app.add_option("--worst", worst_, "How many mistakes the text shows")
        ->transform(cli::Whole(0, 100'000));
    app.add_option("--seed", seed_, "Decides the positions and the games")
        ->transform(cli::Whole());
    app.add_option("--out", out_, "Save the matches, for qubic review")
        ->type_name("FOLDER");
    log_.Declare(app);
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    if (const absl::Status usable = MakeSettings(); !usable.ok()) {
      return cli::UsageError(std::string(usable.message()));
    }
    referee_ = std::make_unique<match::Referee>(settings_, log_,
                                                cli::CatchInterrupt());
    absl::Status status = referee_->StartFirstEngine();
    if (status.ok()) status = MakeFolders();
    if (status.ok()) Identify();
    log_.SetNames({engine_});
    status.Update(log_.status());
    if (cli::Interrupted()) return cli::kExitInterrupted;
    if (!status.ok()) return cli::Fail(status);
    results_ = {engine_.name, engine_.command, seed_};

    status = Examine();
    referee_.reset();
    status.Update(log_.status());
    if (status.ok()) status = ClimbLadder(cli::CatchInterrupt());
    cli::ShowProgress("");
    return Conclude(status);
  }

  // Every later start is checked against this one.
  void Identify() {
    std::vector engines = {engine_};
    engines[0].identity = referee_->IdentityOf(0);
    match::NameEngines(engines);
    engine_ = settings_.engines[0] = engines[0];
  }

  int Conclude(const absl::Status& status) {
    results_.complete = status.ok() && !cli::Interrupted();
    if (json_) {
      cli::PrintJson(ResultsJson(results_));
    } else {
      cli::Print(ResultsText(results_, worst_));
    }
    if (cli::Interrupted()) return cli::kExitInterrupted;
    return status.ok() ? cli::kExitDone : cli::Fail(status);
  }

  absl::Status MakeSettings() {
    engine_.depth = depth_.value_or(0);
    engine_.nodes = nodes_.value_or(0);
    engine_.movetime_ms =
        movetime_.value_or(depth_ || nodes_ ? 0 : kUsualMovetimeMs);
    match::SetStartTimeout(start_timeout_seconds_, engine_);
    settings_.timeout_ms = static_cast<int>(1000 * timeout_seconds_);
    // It is the moves that are graded, so a late one still counts.
    if (engine_.movetime_ms > 0) settings_.margin_ms = settings_.timeout_ms;
    return Plan(engine_, os::OwnExecutable());
  }

  absl::Status Examine() {
    const auto solver = Solver::Create({.hash_bytes = kExamHashBytes});
    if (!solver.ok()) return solver.status();
    const std::atomic<bool>& stop = cli::CatchInterrupt();
    Exam exam(positions_, seed_, **solver, stop);
    return SetExam(**solver, stop, [&] { return exam.Next(); });
  }

  absl::StatusOr<match::Record> AskForMove(int index,
                                           const Position& position) override {
    cli::ShowProgress(absl::StrCat("Position ", index + 1, " of ", positions_));
    return referee_->AskForMove(index, position);
  }

  absl::Status PlayMatch(int level, const match::Settings& settings,
                         match::Runner::Hooks hooks) override {
    log_.SetHeading(absl::StrCat("level ", level, " "));
    hooks.counted = [&](const match::Record&, const match::Scoreboard& now) {
      cli::ShowProgress(absl::StrCat("Level ", level, ": ",
                                     match::StandingLine(settings, now)));
    };
    hooks.warn = [this](const std::string& cause) { Warn(cause); };
    return match::Runner(settings, match::Scoreboard(settings), log_, hooks)
        .Run(cli::CatchInterrupt());
  }

  void Warn(const std::string& cause) override { cli::Warn(cause); }

  match::EngineSettings engine_;
  std::optional<int> movetime_;
  std::optional<int> depth_;
  std::optional<int64_t> nodes_;
  double timeout_seconds_ = 5;
  std::optional<double> start_timeout_seconds_;
  int worst_ = 6;
  bool json_ = false;

  match::Log log_;
  std::unique_ptr<match::Referee> referee_;
};

const cli::Registration kGrade(
    {.name = "grade",
     .summary = "Say how good an engine is, and what it does wrong",
     .details =
         "Sets the engine won and drawn positions, and counts by theme and\n"
         "stage how often its move keeps the value. Then plays a short match\n"
         "against each skill level, to place it among them. An engine that\n"
         "crashes or hangs is restarted. Ctrl-C prints what is known.",
     .example = "qubic grade --engine 'python3 agent.py'\n"
                "qubic grade --engine qubic --option 'Skill Level=4' --json"},
    cli::Make<Grade>);

}  // namespace
}  // namespace qubic::grade
