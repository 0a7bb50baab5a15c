// qubic grade: how good an engine is, by the solver and by the skill levels.
#include "tools/cli/command.h"

#include <atomic>
#include <string>

#include "absl/strings/str_cat.h"
#include "search/solver.h"
#include "system/system.h"
#include "tools/cli/commands/grade/grader.h"
#include "tools/cli/commands/match/arguments.h"
#include "tools/cli/commands/match/log.h"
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
    settings_.timeout_ms = 5000;
    app.add_option("--engine", engine_.command,
                   "A program or a shell command that speaks the protocol")
        ->type_name("COMMAND")
        ->required();
    app.add_option("--name", engine_.name, "What to call it");
    match::DeclareEngine(app, engine_, kUsualMovetimeMs);
    match::DeclareSeconds(app, "--timeout", settings_.timeout_ms,
                          "How far past its time a move may come");
    match::DeclareStartTimeout(app, engine_);
    app.add_option("--positions", positions_, "How many positions to set")
        ->transform(cli::Whole(0, 100'000));
    app.add_option("--games", games_,
                   "Games against each level: an even number from 4, or 0")
        ->transform(cli::Whole(0, 1000));
    app.add_option("--concurrency", settings_.concurrency, "Games at a time")
        ->transform(cli::Whole(1, match::kMostConcurrency));
    app.add_option("--worst", worst_, "How many mistakes the text shows")
        ->transform(cli::Whole(0, 100'000));
    app.add_option("--seed", settings_.seed,
                   "Decides the positions and the games")
        ->transform(cli::Whole());
    app.add_option("--out", out_, "Save the matches, for qubic review")
        ->type_name("FOLDER");
    log_.Declare(app);
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    if (!engine_.has_limit()) engine_.movetime_ms = kUsualMovetimeMs;
    // It is the moves that are graded, so a late one still counts.
    if (engine_.has_time()) settings_.margin_ms = settings_.timeout_ms;
    Plan(engine_, os::OwnExecutable());
    const absl::Status status = cli::Catching([&] {
      Examine(cli::CatchInterrupt());
      cli::OrFail(log_.status());
      ClimbLadder(cli::CatchInterrupt());
    });
    cli::ShowProgress("");
    results_.complete = status.ok() && !cli::Interrupted();
    if (begun_ && json_) cli::PrintJson(ResultsJson(results_));
    if (begun_ && !json_) cli::Print(ResultsText(results_, worst_));
    if (cli::Interrupted()) return cli::kExitInterrupted;
    return status.ok() ? cli::kExitDone : cli::Fail(status);
  }

  // Every later start of the engine is checked against this one.
  void Examine(const std::atomic<bool>& stop) {
    match::Referee referee(settings_, log_, stop);
    referee.StartEngines([&] { MakeFolders(); });
    results_ = {settings_.engines[0].name, engine_.command, settings_.seed};
    begun_ = true;
    const auto solver =
        cli::OrFail(Solver::Create({.hash_bytes = kExamHashBytes}));
    const auto ask = [&](const Problem& problem) {
      const int index = static_cast<int>(results_.answers.size());
      cli::ShowProgress(
          absl::StrCat("Position ", index + 1, " of ", positions_));
      NoteAnswer(problem, referee.AskForMove(index, problem.position), *solver,
                 stop);
    };
    DrawExam(positions_, settings_.seed, *solver, stop, ask);
  }

  void PlayMatch(int level, match::Match& match,
                 const match::Hooks& hooks) override {
    log_.BeginMatch(absl::StrCat("level ", level, " "));
    const auto keep = [&](const match::Record& record) {
      hooks.keep(record);
      cli::ShowProgress(
          absl::StrCat("Level ", level, ": ", StandingLine(match)));
    };
    PlayMissingGames(match, log_, {hooks.begin, keep});
  }

  void Warn(const std::string& cause) override { cli::Warn(cause); }

  match::EngineSettings engine_;
  int worst_ = 6;
  bool json_ = false;
  match::Log log_;
  bool begun_ = false;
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
