// qubic grade: how good an engine is, by the solver and by the skill levels.
#include "tools/cli/command.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "search/search_options.h"
#include "search/solver.h"
#include "system/system.h"
#include "tools/cli/commands/grade/exam.h"
#include "tools/cli/commands/grade/results.h"
#include "tools/cli/commands/match/arguments.h"
#include "tools/cli/commands/match/folder.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/names.h"
#include "tools/cli/commands/match/openings.h"
#include "tools/cli/commands/match/referee.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/commands/match/runner.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic::grade {
namespace {

constexpr int kUsualMovetimeMs = 20;
// The levels are limited by nodes, so that they play alike on any machine.
constexpr int kNodesOfALevel = 5000;
constexpr int kMovetimeOfALevelMs = 60'000;
constexpr int kMostFaultsInARow = 10;

class Grade : public cli::Command {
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
    if (games_ % 2 != 0 || games_ == 2) {
      return cli::UsageError("--games takes an even number from 4, or 0");
    }
    if (games_ == 0 && positions_ == 0) {
      return cli::UsageError("--games and --positions are both 0");
    }
    if (out_ == "") return cli::UsageError("--out needs a folder");
    if (const absl::Status usable = MakeSettings(); !usable.ok()) {
      return cli::UsageError(std::string(usable.message()));
    }
    std::optional<match::Referee> referee;
    referee.emplace(settings_, log_, cli::CatchInterrupt());
    absl::Status status = referee->StartFirstEngine();
    if (status.ok()) status = MakeFolders();
    if (status.ok()) Identify(*referee);
    log_.SetNames({engine_});
    status.Update(log_.status());
    if (cli::Interrupted()) return cli::kExitInterrupted;
    if (!status.ok()) return cli::Fail(status);
    results_ = {engine_.name, engine_.command, seed_};

    status = SetExam(*referee);
    referee.reset();
    status.Update(log_.status());
    if (status.ok()) status = ClimbLadder();
    cli::ShowProgress("");
    return Conclude(status);
  }

  // Every later start is checked against this one.
  void Identify(const match::Referee& referee) {
    std::vector engines = {engine_};
    engines[0].identity = referee.IdentityOf(0);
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
    auto openings = match::ReadOpenings(std::nullopt);
    if (!openings.ok()) return openings.status();
    settings_.openings = *std::move(openings);
    settings_.engines = {engine_, Level(0)};
    settings_.games = std::max(games_, 1);
    settings_.timeout_ms = static_cast<int>(1000 * timeout_seconds_);
    // It is the moves that are graded, so a late one still counts.
    if (engine_.movetime_ms > 0) settings_.margin_ms = settings_.timeout_ms;
    settings_.seed = seed_;
    return match::Check(settings_);
  }

  match::EngineSettings Level(int level) const {
    return {.command = os::OwnExecutable(),
            .name = absl::StrCat("Level ", level),
            .options = {absl::StrCat("Skill Level=", level), "Hash=4",
                        absl::StrCat("Seed=",
                                     seed_ % std::numeric_limits<int>::max())},
            .movetime_ms = kMovetimeOfALevelMs,
            .nodes = kNodesOfALevel};
  }

  // Before any work, so that none is lost to a folder that cannot be used.
  absl::Status MakeFolders() {
    if (!out_ || games_ == 0) return absl::OkStatus();
    if (absl::Status made = cli::MakeEmptyFolder(*out_); !made.ok())
      return made;
    for (int level = 0; level <= kMaxSkillLevel; ++level) {
      auto folder = match::Folder::Create(
          absl::StrCat(*out_, "/level-", absl::Dec(level, absl::kZeroPad2)));
      if (!folder.ok()) return folder.status();
      folders_.push_back(*std::move(folder));
    }
    return absl::OkStatus();
  }

  absl::Status SetExam(match::Referee& referee) {
    const auto solver = Solver::Create({.hash_bytes = size_t{64} << 20});
    if (!solver.ok()) return solver.status();
    Exam exam(positions_, seed_, **solver, cli::CatchInterrupt());
    while (const std::optional<Problem> problem = exam.Next()) {
      cli::ShowProgress(absl::StrCat("Position ", results_.answers.size() + 1,
                                     " of ", positions_));
      const auto record = referee.AskForMove(
          static_cast<int>(results_.answers.size()), problem->position);
      if (!record.ok()) return record.status();
      Answer& answer = results_.answers.emplace_back();
      answer.problem = *problem;
      if (!record->forfeit) {
        answer.verdict = exam.Judge(*problem, record->game.moves()[0]);
      }
      absl::Status conduct =
          NoteConduct(*record, "at " + ToNotation(problem->position));
      if (!conduct.ok()) return conduct;
    }
    return absl::OkStatus();
  }

  absl::Status ClimbLadder() {
    for (int level = 0; games_ > 0 && level <= kMaxSkillLevel; ++level) {
      if (cli::Interrupted()) return absl::CancelledError();
      if (absl::Status played = PlayLevel(level); !played.ok()) return played;
    }
    results_.ladder_complete = games_ > 0;
    return absl::OkStatus();
  }

  absl::Status PlayLevel(int level) {
    match::Settings settings = settings_;
    settings.engines = {engine_, Level(level)};
    // Other openings for each level, so that the results are independent.
    settings.seed = seed_ * (kMaxSkillLevel + 1) + level;
    match::Shuffle(settings.openings, settings.seed);
    const match::Folder* folder = out_ ? &folders_[level] : nullptr;
    const std::string place = absl::StrCat("against level ", level);
    log_.SetHeading(absl::StrCat("level ", level, " "));
    match::Runner runner(
        settings, match::Scoreboard(settings), log_,
        {.begin =
             [&](const match::Settings& named) {
               return folder ? folder->SaveSettings(named) : absl::OkStatus();
             },
         .keep =
             [&](const match::Record& record) {
               absl::Status status =
                   folder ? folder->SaveGame(record, runner.settings())
                          : absl::OkStatus();
               return status.ok() ? NoteConduct(record, place) : status;
             },
         .counted =
             [&](const match::Record&, const match::Scoreboard& now) {
               cli::ShowProgress(absl::StrCat(
                   "Level ", level, ": ", match::StandingLine(settings, now)));
             },
         .warn = [](const std::string& cause) { cli::Warn(cause); }});
    const absl::Status status = runner.Run(cli::CatchInterrupt());
    if (runner.scoreboard().games() > 0) {
      results_.ladder.push_back(runner.scoreboard().pairings()[0]);
    }
    return !status.ok() || runner.complete() ? status : absl::CancelledError();
  }

  // Fails when it is no use to go on.
  absl::Status NoteConduct(const match::Record& record,
                           const std::string& place) {
    if (!record.forfeit) {
      faults_in_a_row_ = 0;
      return absl::OkStatus();
    }
    const match::Forfeit& forfeit = *record.forfeit;
    if (settings_.EngineOf(record.number, forfeit.player) != 0) {
      // A win by forfeit would flatter the engine.
      return absl::InternalError(absl::StrCat("Qubic itself failed in a game ",
                                              place, ": ", forfeit.cause));
    }
    // Only the first of each kind is shown in full.
    const bool first = ++results_.faults[static_cast<int>(forfeit.fault)] == 1;
    cli::Warn(absl::StrCat(match::FaultName(forfeit.fault), " ", place, ": ",
                           forfeit.cause,
                           first ? match::EvidenceText(forfeit) : ""));
    if (++faults_in_a_row_ < kMostFaultsInARow) return absl::OkStatus();
    return absl::AbortedError(absl::StrCat(
        "the engine failed ", kMostFaultsInARow, " times in a row; giving up"));
  }

  match::EngineSettings engine_;
  std::optional<int> movetime_;
  std::optional<int> depth_;
  std::optional<int64_t> nodes_;
  double timeout_seconds_ = 5;
  std::optional<double> start_timeout_seconds_;
  int positions_ = 240;
  int games_ = 20;
  int worst_ = 6;
  uint64_t seed_ = 1;
  std::optional<std::string> out_;
  bool json_ = false;

  match::Settings settings_;
  match::Log log_;
  std::vector<match::Folder> folders_;  // By level.
  Results results_;
  int faults_in_a_row_ = 0;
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
