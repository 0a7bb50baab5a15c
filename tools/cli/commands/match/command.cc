// qubic match: plays engines against each other.
#include "tools/cli/command.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "tools/cli/commands/match/arguments.h"
#include "tools/cli/commands/match/folder.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/openings.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/commands/match/runner.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic::match {
namespace {

int UsageError(const absl::Status& error) {
  return cli::UsageError(absl::StrCat(error.message()));
}

class Match : public cli::Command {
  void Declare(CLI::App& app) override {
    arguments_.Declare(app);
    app.add_option("--out", out_,
                   "Where to save the match (default: matches/DATE-TIME)")
        ->type_name("FOLDER");
    app.add_flag("--no-save", no_save_, "Save nothing");
    app.add_option("--resume", resume_, "Continue a saved match")
        ->type_name("FOLDER");
    log_.Declare(app);
    app.add_flag("--quiet", quiet_, "Report only forfeits along the way");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    const std::optional<std::string>& folder = resume_ ? resume_ : out_;
    const std::optional<std::string>& log = log_.path();
    if (folder && log && Folder::Owns(*folder, *log)) {
      return cli::UsageError(
          "--log names the match's own match.json, or a file among its games");
    }
    return resume_ ? Resume() : StartNew();
  }

  int StartNew() {
    if (out_ && no_save_) {
      return cli::UsageError("give --out or --no-save, not both");
    }
    if (out_ && out_->empty()) return cli::UsageError("--out needs a folder");
    const std::optional<std::string>& path = arguments_.openings_path();
    if (path && log_.path() && cli::IsSameFile(*log_.path(), *path)) {
      return cli::UsageError("--log names the file of the openings");
    }
    absl::StatusOr<std::vector<Position>> openings = ReadOpenings(path);
    if (!openings.ok()) return cli::Fail(openings.status());
    absl::StatusOr<Settings> settings =
        arguments_.ToSettings(*std::move(openings));
    if (!settings.ok()) return UsageError(settings.status());
    Scoreboard empty(*settings);
    return Play(*std::move(settings), std::move(empty));
  }

  int Resume() {
    if (arguments_.DescribeNewMatch() || out_ || no_save_) {
      return cli::UsageError(
          "a resumed match keeps its settings; only --games, --concurrency "
          "and --start-timeout can change");
    }
    absl::StatusOr<Folder> folder = Folder::Open(*resume_);
    if (!folder.ok()) return cli::Fail(folder.status());
    folder_.emplace(*std::move(folder));
    absl::StatusOr<Settings> settings = folder_->LoadSettings();
    if (!settings.ok()) return cli::Fail(settings.status());
    const absl::Status amended = arguments_.Amend(*settings);
    if (!amended.ok()) return UsageError(amended);
    absl::StatusOr<Scoreboard> scoreboard = folder_->LoadGames(*settings);
    if (!scoreboard.ok()) return cli::Fail(scoreboard.status());
    folder_->RemoveLeftovers();
    if (!scoreboard->Completes(*settings)) PrepareEngines(*settings);
    return Play(*std::move(settings), *std::move(scoreboard));
  }

  // A command means what it did in the directory where the match began.
  void PrepareEngines(const Settings& settings) {
    const auto known = [](const EngineSettings& engine) {
      return engine.identity.has_value();
    };
    if (!std::ranges::all_of(settings.engines, known)) {
      cli::Warn(
          "match.json does not record what each engine was, so they are taken "
          "to be the same as before");
    }
    std::error_code error;
    if (settings.directory.empty() ||
        std::filesystem::equivalent(settings.directory, ".", error)) {
      return;
    }
    folder_->MakePathAbsolute();
    log_.MakePathAbsolute();
    std::filesystem::current_path(settings.directory, error);
    if (error) {
      cli::Warn(absl::StrCat("cannot enter ", Printable(settings.directory),
                             ", where the match began (", error.message(),
                             "), so the engines start in the current folder"));
    }
  }

  int Play(Settings settings, Scoreboard scoreboard) {
    WarnOfRepeats(scoreboard);
    Runner runner(
        std::move(settings), std::move(scoreboard), log_,
        {.begin = [this](const Settings& named) { return Begin(named); },
         .keep =
             [&](const Record& record) {
               return folder_ ? folder_->SaveGame(record, runner.settings())
                              : absl::OkStatus();
             },
         .counted =
             [&](const Record& record, const Scoreboard& now) {
               WarnOfRepeats(now);
               Announce(runner.settings(), record, now);
             },
         .warn = [](const std::string& cause) { cli::Warn(cause); }});
    const absl::Status status = runner.Run(cli::CatchInterrupt());
    cli::ShowProgress("");
    if (!status.ok()) cli::Fail(status);
    if (begun_ || status.ok()) Conclude(runner);
    if (!status.ok()) return cli::kExitFailed;
    return runner.complete() ? cli::kExitDone : cli::kExitInterrupted;
  }

  // The folder is made only now, so that a mistyped engine leaves none behind.
  absl::Status Begin(const Settings& settings) {
    if (!folder_ && !no_save_) {
      absl::StatusOr<Folder> folder =
          out_ ? Folder::Create(*out_) : Folder::CreateDated();
      if (!folder.ok()) return folder.status();
      folder_.emplace(*std::move(folder));
    }
    if (folder_) {
      absl::Status saved = folder_->CheckGamesCanBeSaved();
      if (saved.ok()) saved = folder_->SaveSettings(settings);
      if (!saved.ok()) return saved;
      if (!quiet_)
        cli::Note("Saving the games in " + Printable(folder_->path()));
    }
    begun_ = true;
    return absl::OkStatus();
  }

  void WarnOfRepeats(const Scoreboard& scoreboard) {
    if (scoreboard.repeated_games() == 0 || std::exchange(warned_, true))
      return;
    cli::Warn(
        "games are repeating move for move, and a repeated pair adds nothing "
        "to Elo or SPRT; give more openings");
  }

  void Announce(const Settings& settings, const Record& record,
                const Scoreboard& scoreboard) {
    const std::string line = StandingLine(settings, scoreboard);
    if (record.forfeit || !quiet_) {
      // Off a terminal there is no foot line to hold the standing.
      std::string tail = cli::StderrIsTerminal() ? "" : "; " + line;
      if (record.forfeit &&
          forfeited_
              .insert(settings.EngineOf(record.number, record.forfeit->player))
              .second) {
        tail += EvidenceText(*record.forfeit);
      }
      cli::Note(GameLine(settings, record) + tail);
    }
    cli::ShowProgress(line);
  }

  void Conclude(const Runner& runner) const {
    if (json_) {
      cli::Json json = SummaryJson(runner.settings(), runner.scoreboard());
      json["complete"] = runner.complete();
      json["folder"] =
          folder_ ? cli::Json(cli::FileNameJson(folder_->path())) : cli::Json();
      cli::PrintJson(json);
    } else {
      cli::Print(Summary(runner.settings(), runner.scoreboard()));
    }
    if (folder_ && !runner.complete()) {
      cli::Note("Stopped. To go on: " + ResumeCommand(folder_->path()));
    }
  }

  Arguments arguments_;
  std::optional<std::string> out_;
  std::optional<std::string> resume_;
  bool no_save_ = false;
  bool quiet_ = false;
  bool json_ = false;
  Log log_;
  std::optional<Folder> folder_;
  std::set<int> forfeited_;  // Only an engine's first is shown in full.
  bool begun_ = false;
  bool warned_ = false;  // Of repeats.
};

const cli::Registration kMatch(
    {.name = "match",
     .summary = "Play engines against each other",
     .details = "Each opening is played with both colours. With two engines, "
                "the results are\n"
                "the first one's. Three or more play a round robin, and their "
                "own options go on\n"
                "counting: --name3, --option3 and so on.\n\n"
                "An engine that crashes, hangs, floods its output, moves "
                "illegally or overruns\n"
                "its time forfeits that game and is restarted. Ctrl-C prints "
                "the standing.",
     .example =
         "qubic match --engine qubic --engine ./mine --games 400 --tc 1+0.01\n"
         "qubic match --engine qubic --engine qubic --option1 Threads=2 "
         "--sprt 0,10\n"
         "qubic match --engine ./a --engine ./b --engine ./c --log match.log\n"
         "qubic match --resume matches/20250131-120000"},
    cli::Make<Match>);

}  // namespace
}  // namespace qubic::match
