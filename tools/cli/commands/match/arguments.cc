#include "tools/cli/commands/match/arguments.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"
#include "tools/cli/command_line.h"

namespace qubic::match {
namespace {

constexpr int kDefaultGames = 100;
constexpr int kDefaultSprtGames = 20'000;
constexpr int kDefaultMovetimeMs = 100;

// Empty if any part is not a number.
std::vector<double> Numbers(const std::string& text, char separator) {
  std::vector<double> numbers;
  for (const absl::string_view part : absl::StrSplit(text, separator)) {
    if (!absl::SimpleAtod(part, &numbers.emplace_back())) return {};
  }
  return numbers;
}

// -1 when out of range.
int ToMilliseconds(double seconds) {
  const double milliseconds = std::round(1000 * seconds);
  const bool fits = seconds >= 0 && milliseconds <= kLongestMs;
  return fits ? static_cast<int>(milliseconds) : -1;
}

absl::Status SetClock(const std::string& text, EngineSettings& engine) {
  const std::vector<double> seconds = Numbers(text, '+');
  if (seconds.size() == 1 || seconds.size() == 2) {
    engine.clock_ms = ToMilliseconds(seconds[0]);
    engine.increment_ms = seconds.size() == 2 ? ToMilliseconds(seconds[1]) : 0;
    if (engine.clock_ms > 0 && engine.increment_ms >= 0) return {};
  }
  return absl::InvalidArgumentError(
      "a time control is BASE+INC in seconds, such as 10+0.1, with BASE above "
      "0; not " +
      Quoted(text));
}

// Options such as --depth3 exist for as many engines as the command line has.
size_t EnginesOnCommandLine() {
  return std::ranges::count_if(cli::Arguments(), [](const std::string& word) {
    return word == "--engine" || word.starts_with("--engine=");
  });
}

}  // namespace

void DeclareStartTimeout(CLI::App& app, std::optional<double>& seconds) {
  app.add_option("--start-timeout", seconds,
                 "How long an engine may take to start, and to answer isready "
                 "(default: 10)")
      ->type_name("SECONDS")
      ->transform(cli::Decimal(0.001, 1e6));
}

void SetStartTimeout(std::optional<double> seconds, EngineSettings& engine) {
  if (seconds) engine.start_timeout_ms = ToMilliseconds(*seconds);
}

void Arguments::Declare(CLI::App& app) {
  app.add_option("--engine", commands_,
                 "A program or a shell command; give two or more")
      ->type_name("COMMAND")
      ->allow_extra_args(false);
  app.add_option(
         "--games", games_,
         "Games between any two engines (default: 100, or 20000 with --sprt)")
      ->transform(cli::Whole(1, kMostGames));
  const auto declare = [&app](ForEngine& target, const std::string& suffix) {
    const auto add = [&](const std::string& name, auto& field,
                         const char* help) {
      return app.add_option(
          name + suffix, field,
          suffix.empty() ? help
                         : absl::StrCat(name, " for engine ", suffix, " only"));
    };
    add("--movetime", target.movetime,
        "Time for each move (default: 100, if there is no limit)")
        ->type_name("MS")
        ->transform(cli::Whole(1, kLongestMs));
    add("--tc", target.clock, "A clock and its increment, in seconds")
        ->type_name("BASE+INC");
    add("--depth", target.depth, "Search depth")
        ->transform(cli::Whole(1, 1000));
    add("--nodes", target.nodes, "Nodes for each move")
        ->transform(cli::Whole(1, INT64_MAX));
    add("--option", target.options, "An engine option; may be repeated")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
  };
  declare(all_, "");
  app.add_option(
         "--openings", openings_,
         "A position, moves or startpos on each line (default: built in)")
      ->type_name("FILE");
  app.add_option("--seed", seed_,
                 "Decides the order of the openings, and each engine's Seed")
      ->transform(cli::Whole());
  app.add_option("--concurrency", concurrency_, "Games at a time (default: 1)")
      ->transform(cli::Whole(1, kMostConcurrency));
  app.add_option("--margin", margin_ms_, "How far an engine may overrun")
      ->type_name("MS")
      ->transform(cli::Whole(0, kLongestMs));
  app.add_option("--timeout", timeout_seconds_,
                 "How long a move without a time limit may take")
      ->type_name("SECONDS")
      ->transform(cli::Decimal(0.001, 1e6));
  DeclareStartTimeout(app, start_timeout_seconds_);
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
  each_.resize(std::max<size_t>(2, EnginesOnCommandLine()));
  for (size_t index = 0; index < each_.size(); ++index) {
    const std::string suffix = absl::StrCat(index + 1);
    app.add_option("--name" + suffix, each_[index].name,
                   "What to call engine " + suffix);
    declare(each_[index], suffix);
  }
}

absl::StatusOr<EngineSettings> Arguments::ToEngine(int index) const {
  const ForEngine& own = each_[index];
  EngineSettings engine{commands_[index], own.name, all_.options};
  SetStartTimeout(start_timeout_seconds_, engine);
  engine.options.insert(engine.options.end(), own.options.begin(),
                        own.options.end());
  engine.depth = own.depth.value_or(all_.depth.value_or(0));
  engine.nodes = own.nodes.value_or(all_.nodes.value_or(0));
  const ForEngine& time = own.movetime || own.clock ? own : all_;
  if (time.movetime && time.clock) {
    return absl::InvalidArgumentError("give --movetime or --tc, not both");
  }
  if (time.clock) {
    if (absl::Status set = SetClock(*time.clock, engine); !set.ok()) return set;
  } else {
    const bool limited = engine.depth > 0 || engine.nodes > 0;
    engine.movetime_ms =
        time.movetime.value_or(limited ? 0 : kDefaultMovetimeMs);
  }
  return engine;
}

absl::StatusOr<Settings> Arguments::ToSettings(
    std::vector<Position> openings) const {
  if (commands_.size() < 2) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a match needs --engine at least twice; it was given ",
        commands_.size(), commands_.size() == 1 ? " time" : " times"));
  }
  Settings settings;
  for (int index = 0; std::cmp_less(index, commands_.size()); ++index) {
    absl::StatusOr<EngineSettings> engine = ToEngine(index);
    if (!engine.ok()) return engine.status();
    settings.engines.push_back(*std::move(engine));
  }
  if (sprt_) {
    const std::vector<double> bounds = Numbers(*sprt_, ',');
    if (bounds.size() != 2) {
      return absl::InvalidArgumentError(
          "--sprt takes ELO0,ELO1, such as 0,10; not " + Quoted(*sprt_));
    }
    settings.sprt = {bounds[0], bounds[1], alpha_, beta_};
  }
  settings.games = games_.value_or(sprt_ ? kDefaultSprtGames : kDefaultGames);
  settings.concurrency = concurrency_.value_or(1);
  settings.margin_ms = margin_ms_;
  settings.timeout_ms = ToMilliseconds(timeout_seconds_);
  settings.seed = seed_;
  settings.openings = std::move(openings);
  Shuffle(settings.openings, seed_);
  if (absl::Status checked = Check(settings); !checked.ok()) return checked;
  return settings;
}

bool Arguments::DescribeNewMatch() const {
  Arguments rest = *this;
  rest.games_.reset();
  rest.concurrency_.reset();
  rest.start_timeout_seconds_.reset();
  std::erase(rest.each_, ForEngine());
  return rest != Arguments();
}

absl::Status Arguments::Amend(Settings& settings) const {
  if (games_.value_or(settings.games) < settings.games) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--games can only lengthen this match of ", settings.games, " games"));
  }
  settings.games = games_.value_or(settings.games);
  settings.concurrency = concurrency_.value_or(settings.concurrency);
  for (EngineSettings& engine : settings.engines) {
    SetStartTimeout(start_timeout_seconds_, engine);
  }
  return Check(settings);
}

}  // namespace qubic::match
