// qubic match: plays engines against each other.
#include "tools/cli/command.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/formats/characters.h"
#include "tools/cli/command_line.h"
#include "tools/cli/commands/match/arguments.h"
#include "tools/cli/commands/match/folder.h"
#include "tools/cli/commands/match/log.h"
#include "tools/cli/commands/match/openings.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/commands/match/runner.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic::match {
namespace {

using cli::RefuseIf;

constexpr int kDefaultGames = 100;
constexpr int kDefaultSprtGames = 20'000;
constexpr int kDefaultMovetimeMs = 100;

// Options such as --depth3 exist for as many engines as the command line has.
size_t EnginesOnCommandLine() {
  return std::ranges::count_if(cli::Arguments(), [](const std::string& word) {
    return word == "--engine" || word.starts_with("--engine=");
  });
}

// What a shell reads back as `text`, with nothing that a terminal would obey.
std::string ShellWord(const std::string& text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("+,-./:@_", c);
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  if (Printable(text) != text)
    return absl::StrCat("$'", absl::CEscape(text), "'");
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

class MatchCommand : public cli::Command {
  void Declare(CLI::App& app) override {
    app_ = &app;
    given_.margin_ms = 100;
    given_.timeout_ms = 60'000;
    app.add_option("--engine", commands_,
                   "A program or a shell command; give two or more")
        ->type_name("COMMAND")
        ->allow_extra_args(false);
    app.add_option(
           "--games", games_,
           "Games between any two engines (default: 100, or 20000 with --sprt)")
        ->transform(cli::Whole(1, kMostGames));
    DeclareEngine(app, shared_, kDefaultMovetimeMs);
    DeclareClock(app, shared_);
    app.add_option(
           "--openings", openings_,
           "A position, moves or startpos on each line (default: built in)")
        ->type_name("FILE");
    app.add_option("--seed", given_.seed,
                   "Decides the order of the openings, and each engine's Seed")
        ->transform(cli::Whole());
    app.add_option("--concurrency", given_.concurrency, "Games at a time")
        ->transform(cli::Whole(1, kMostConcurrency));
    app.add_option("--margin", given_.margin_ms,
                   "How far an engine may overrun")
        ->type_name("MS")
        ->transform(cli::Whole(0, kLongestMs));
    DeclareSeconds(app, "--timeout", given_.timeout_ms,
                   "How long a move without a time limit may take");
    DeclareStartTimeout(app, shared_);
    app.add_option(
           "--sprt", sprt_,
           "Stop once the first engine's lead is shown to be one or other")
        ->type_name("ELO0,ELO1");
    app.add_option("--alpha", alpha_, "SPRT's chance of wrongly accepting ELO1")
        ->type_name("P")
        ->transform(cli::Decimal(0, 1));
    app.add_option("--beta", beta_, "SPRT's chance of wrongly accepting ELO0")
        ->type_name("P")
        ->transform(cli::Decimal(0, 1));
    given_.engines.resize(std::max<size_t>(2, EnginesOnCommandLine()));
    for (int i = 0; i < given_.engine_count(); ++i)
      DeclareOwnOptions(app, given_.engines[i], absl::StrCat(i + 1));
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

  static void DeclareOwnOptions(CLI::App& app, EngineSettings& engine,
                                const std::string& number) {
    app.add_option("--name" + number, engine.name,
                   "What to call engine " + number);
    DeclareEngine(app, engine, kDefaultMovetimeMs, number);
    DeclareClock(app, engine, number);
    for (const char* name :
         {"--option", "--depth", "--nodes", "--movetime", "--tc"}) {
      app.get_option(name + number)
          ->description(absl::StrCat(name, " for engine ", number, " only"));
    }
  }

  int Run() override {
    const std::optional<std::string>& folder = resume_ ? resume_ : out_;
    RefuseIf(
        folder && log_.path() && Folder::Owns(*folder, *log_.path()),
        "--log names the match's own match.json, or a file among its games");
    Match match = resume_ ? StoredMatch() : NewMatch();
    WarnOfRepeats(match);
    const Hooks hooks{[&] { Begin(match.settings); },
                      [&](const Record& record) { Keep(record, match); }};
    const absl::Status status =
        cli::Catching([&] { PlayMissingGames(match, log_, hooks); });
    cli::ShowProgress("");
    if (!status.ok()) cli::Fail(status);
    if (begun_ || status.ok()) Conclude(match);
    if (!status.ok()) return cli::kExitFailed;
    return match.complete() ? cli::kExitDone : cli::kExitInterrupted;
  }

  Match NewMatch() const {
    RefuseIf(out_ && no_save_, "give --out or --no-save, not both");
    RefuseIf(out_ == "", "--out needs a folder");
    RefuseIf(
        openings_ && log_.path() && cli::IsSameFile(*log_.path(), *openings_),
        "--log names the file of the openings");
    Settings settings = given_;
    settings.openings = ReadOpenings(openings_);
    settings.ShuffleOpenings();
    RefuseIf(commands_.size() < 2,
             absl::StrCat(
                 "a match needs --engine at least twice; it was given ",
                 commands_.size(), commands_.size() == 1 ? " time" : " times"));
    settings.engines.resize(commands_.size());
    for (size_t i = 0; i < commands_.size(); ++i) {
      settings.engines[i].command = commands_[i];
      AddSharedOptions(settings.engines[i]);
    }
    if (sprt_) {
      const std::vector<double> bounds = Numbers(*sprt_, ',');
      RefuseIf(bounds.size() != 2,
               "--sprt takes ELO0,ELO1, such as 0,10; not " + Quoted(*sprt_));
      settings.sprt = {bounds[0], bounds[1], alpha_, beta_};
    }
    settings.games = games_.value_or(sprt_ ? kDefaultSprtGames : kDefaultGames);
    settings.Check();
    return Match(settings);
  }

  void AddSharedOptions(EngineSettings& engine) const {
    engine.start_timeout_ms = shared_.start_timeout_ms;
    engine.options.insert(engine.options.begin(), shared_.options.begin(),
                          shared_.options.end());
    if (engine.depth == 0) engine.depth = shared_.depth;
    if (engine.nodes == 0) engine.nodes = shared_.nodes;
    if (!engine.has_time()) {
      engine.movetime_ms = shared_.movetime_ms;
      engine.clock_ms = shared_.clock_ms;
      engine.increment_ms = shared_.increment_ms;
    }
    RefuseIf(engine.movetime_ms > 0 && engine.clock_ms > 0,
             "give --movetime or --tc, not both");
    if (!engine.has_limit()) engine.movetime_ms = kDefaultMovetimeMs;
  }

  Match StoredMatch() {
    const std::set<std::string> allowed = {
        "--resume", "--games", "--concurrency", "--start-timeout",
        "--log",    "--quiet", "--json"};
    for (const CLI::Option* option : app_->parse_order()) {
      RefuseIf(
          !allowed.contains(option->get_name()),
          "a resumed match keeps its settings; only --games, --concurrency "
          "and --start-timeout can change");
    }
    folder_ = std::make_unique<Folder>(*resume_);
    Settings settings = folder_->LoadSettings();
    RefuseIf(games_ && *games_ < settings.games,
             absl::StrCat("--games can only lengthen this match of ",
                          settings.games, " games"));
    settings.games = games_.value_or(settings.games);
    if (app_->count("--concurrency") > 0)
      settings.concurrency = given_.concurrency;
    if (app_->count("--start-timeout") > 0) {
      for (EngineSettings& engine : settings.engines)
        engine.start_timeout_ms = shared_.start_timeout_ms;
    }
    settings.Check();
    Match match(settings);
    folder_->LoadGames(match);
    folder_->RemoveLeftovers();
    if (!match.complete()) PrepareEngines(settings);
    return match;
  }

  // A command means what it did in the directory where the match began.
  void PrepareEngines(const Settings& settings) {
    const auto known = [](const EngineSettings& engine) {
      return !engine.identity.own_name.empty();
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

  // The folder is made only now, so that a mistyped engine leaves none behind.
  void Begin(const Settings& settings) {
    if (!folder_ && !no_save_)
      folder_ = Folder::Create(out_ ? *out_ : Folder::ClaimDatedPath());
    if (folder_) folder_->SaveSettings(settings);
    if (folder_ && !quiet_)
      cli::Note("Saving the games in " + Printable(folder_->path()));
    begun_ = true;
  }

  void Keep(const Record& record, Match& match) {
    if (folder_) folder_->SaveGame(record, match.settings);
    match.Add(record);
    WarnOfRepeats(match);
    if (record.forfeit || !quiet_) Announce(record, match);
    cli::ShowProgress(StandingLine(match));
  }

  void WarnOfRepeats(const Match& match) {
    if (match.repeated_games() == 0 || std::exchange(warned_, true)) return;
    cli::Warn(
        "games are repeating move for move, and a repeated pair adds nothing "
        "to Elo or SPRT; give more openings");
  }

  void Announce(const Record& record, const Match& match) {
    const Settings& settings = match.settings;
    const int number = record.number;
    const std::optional<Forfeit>& forfeit = record.forfeit;
    std::string text = absl::StrCat(
        "Game ", number + 1, ": ", settings.NameOf(number, Player::kX),
        " (X) - ", settings.NameOf(number, Player::kO),
        " (O): ", ResultText(record));
    if (forfeit)
      absl::StrAppend(&text, " (", FaultName(forfeit->fault), ": ",
                      forfeit->cause, ")");
    // Off a terminal there is no foot line to hold the standing.
    if (!cli::StderrIsTerminal()) text += "; " + StandingLine(match);
    if (forfeit &&
        forfeited_.insert(settings.EngineOf(number, forfeit->player)).second)
      text += forfeit->Evidence("  ");
    cli::Note(text);
  }

  void Conclude(const Match& match) const {
    if (json_) {
      cli::Json json = SummaryJson(match);
      json["complete"] = match.complete();
      json["folder"] =
          folder_ ? cli::Json(cli::FileNameJson(folder_->path())) : cli::Json();
      cli::PrintJson(json);
    } else {
      cli::Print(Summary(match));
    }
    if (!folder_ || match.complete()) return;
    // Or else it would be taken for an option.
    const char* prefix = folder_->path().starts_with('-') ? "./" : "";
    cli::Note("Stopped. To go on: qubic match --resume " +
              ShellWord(prefix + folder_->path()));
  }

  const CLI::App* app_ = nullptr;
  Settings given_;  // Its engines have only their own options.
  EngineSettings shared_;
  std::vector<std::string> commands_;
  std::optional<int> games_;
  std::optional<std::string> openings_;
  std::optional<std::string> sprt_;
  double alpha_ = Sprt().alpha;
  double beta_ = Sprt().beta;
  std::optional<std::string> out_;
  std::optional<std::string> resume_;
  bool no_save_ = false;
  bool quiet_ = false;
  bool json_ = false;
  Log log_;

  std::unique_ptr<Folder> folder_;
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
    cli::Make<MatchCommand>);

}  // namespace
}  // namespace qubic::match
