// qubic positions: positions for data sets and exercises.
#include "tools/cli/command.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "search/openings/first_positions.h"
#include "search/solver.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/plausible_games.h"
#include "search/teaching/replay_exercises.h"
#include "search/teaching/themes.h"
#include "tools/cli/commands/positions/sheets.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic::positions {
namespace {

constexpr char kGameTheme[] = "game";

std::vector<std::string> ThemeChoices() {
  std::vector<std::string> names(kExerciseThemeNames.begin(),
                                 kExerciseThemeNames.end());
  names.emplace_back(kGameTheme);
  return names;
}

class Positions : public cli::Command {
  static constexpr int kDefaultCount = 100;

  void Declare(CLI::App& app) override {
    app.add_option("--plies", plies_, "All that N moves reach, not a sample")
        ->transform(cli::Whole(0, 6));
    app.add_option("--count", count_, "The size of the sample (default: 100)")
        ->transform(cli::Whole(1, 100'000'000));
    app.add_option("--min-marks", min_marks_,
                   absl::StrCat("The fewest marks on the board (default: ",
                                PlausibleGames::kUsualMarks.first, ")"))
        ->transform(cli::Whole(0, PlausibleGames::kMostMarks));
    app.add_option("--max-marks", max_marks_,
                   absl::StrCat("The most marks on the board (default: ",
                                PlausibleGames::kUsualMarks.second, ")"))
        ->transform(cli::Whole(0, PlausibleGames::kMostMarks));
    app.add_option("--theme", theme_names_,
                   "Only one kind, or several with commas between")
        ->type_name("NAME")
        ->check(cli::Suggest(ThemeChoices()));
    app.add_flag(
        "--pure", pure_,
        "No win at once and no threat to block, unless that is the theme");
    app.add_option("--length", length_,
                   "The mover's moves in the shortest forced sequence")
        ->transform(cli::Whole(1, 32));
    app.add_option("--nodes", nodes_,
                   "For quiet and hold, pass over a position that takes more")
        ->transform(cli::Whole(1, INT64_MAX));
    app.add_option("--seed", seed_, "The same seed gives the same sample")
        ->transform(cli::Whole());
    app.add_option("--out", folder_,
                   "Also write each as a file, with its answers beside it")
        ->type_name("FOLDER");
    app.add_option("--answers", answers_folder_,
                   "Put the answers here, apart from the exercises")
        ->type_name("FOLDER");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    if (length_ && !theme_names_) theme_names_ = ThemeName(Theme::kSequence);
    std::string fault = theme_names_ ? ReadThemes(*theme_names_) : "";
    if (fault.empty()) fault = UsageFault();
    if (!fault.empty()) return cli::UsageError(fault);
    absl::Status status = Prepare();
    if (status.ok())
      status = plies_ ? ListAll(*plies_) : games_ ? SampleGames() : Sample();
    cli::ShowProgress("");
    if (cli::Interrupted()) return cli::kExitInterrupted;
    // Lost output is reported on the way out.
    if (status.ok() || absl::IsCancelled(status)) return cli::kExitDone;
    return cli::Fail(status);
  }

  // These two return what is wrong, or "".

  std::string ReadThemes(const std::string& list) {
    const std::vector<std::string> choices = ThemeChoices();
    const std::vector<std::string> names = absl::StrSplit(list, ',');
    for (const std::string& name : names) {
      const auto choice = std::find_if(
          choices.begin(), choices.end(), [&](const std::string& word) {
            return EqualsIgnoringCase(word, Trimmed(name));
          });
      if (choice == choices.end()) {
        return absl::StrCat("--theme: expected one of ",
                            absl::StrJoin(choices, ", "), ", not ",
                            Quoted(name));
      }
      if (const std::optional<Theme> theme = ThemeNamed(*choice))
        themes_.push_back(*theme);
      games_ = games_ || *choice == kGameTheme;
    }
    return "";
  }

  std::string UsageFault() const {
    if (games_ && (!themes_.empty() || plies_ || pure_)) {
      return "--theme game makes move lists, so it takes no other theme, "
             "--plies or --pure";
    }
    if (games_ && max_marks_ == 0)
      return "a game needs --max-marks of 1 or more";
    if (plies_ && (count_ || min_marks_ || max_marks_)) {
      return "--plies lists every position, so it takes no --count, "
             "--min-marks or --max-marks";
    }
    if (min_marks_ && max_marks_ && *min_marks_ > *max_marks_) {
      return "--min-marks is greater than --max-marks";
    }
    if (length_ &&
        std::count(themes_.begin(), themes_.end(), Theme::kSequence) == 0) {
      return "--length is for --theme sequence";
    }
    if (answers_folder_ && !folder_)
      return "--answers needs --out, for the exercises";
    if (answers_folder_ == "") return "--answers needs a folder";
    return folder_ == "" ? "--out needs a folder" : "";
  }

  absl::Status Prepare() {
    auto solver = Solver::Create({.hash_bytes = size_t{64} << 20});
    if (!solver.ok()) return solver.status();
    solver_ = *std::move(solver);
    absl::Status status;
    for (const std::optional<std::string>& folder :
         {folder_, answers_folder_}) {
      if (status.ok() && folder) status = cli::MakeEmptyFolder(*folder);
    }
    return status;
  }

  absl::Status ListAll(int plies) {
    const std::vector<Position> all = PositionsAfter(plies);
    cli::CatchInterrupt();
    most_ = static_cast<int>(all.size());
    absl::Status status;
    for (size_t i = 0; i < all.size() && status.ok(); ++i) {
      std::optional<Sheets> sheets;
      for (size_t turn = 0;
           !sheets && turn < std::max<size_t>(themes_.size(), 1); ++turn) {
        sheets = WithTheme(all[i], turn);
      }
      if (cli::Interrupted()) break;
      if (sheets) status = Emit(*sheets);
    }
    return status;
  }

  absl::Status Sample() {
    // A bound that is given pushes the other's default aside.
    const auto [usual_least, usual_most] = PlausibleGames::kUsualMarks;
    const int least = min_marks_.value_or(
        std::min(usual_least, max_marks_.value_or(usual_least)));
    const int most = max_marks_.value_or(std::max(usual_most, least));
    PlausibleGames games(seed_);
    DistinctPositions positions([&] { return games.Next(least, most); },
                                cli::CatchInterrupt());
    return EmitSample(least, most, [&] {
      return positions.Next([this](const Position& position) {
        return WithTheme(position, made_);
      });
    });
  }

  absl::Status SampleGames() {
    const int least = std::max(min_marks_.value_or(1), 1);
    const int most = max_marks_.value_or(kCellCount);
    ReplayExercises exercises(seed_);
    Game game;
    DistinctPositions endings(
        [&] {
          game = exercises.NextGame(least, most);
          return game.position();
        },
        cli::CatchInterrupt());
    return EmitSample(least, most, [&] {
      return endings.Next([&](const Position&) -> std::optional<Sheets> {
        if (std::ssize(game.moves()) < least) return std::nullopt;
        const int bad_moves = made_ % 2 == 0 ? 0 : 1 + (made_ / 2 + 1) % 3;
        return SheetsOf(exercises.WithBadMoves(game, bad_moves));
      });
    });
  }

  absl::Status EmitSample(int least, int most,
                          const std::function<std::optional<Sheets>()>& next) {
    most_ = count_.value_or(kDefaultCount);
    while (made_ < most_) {
      const std::optional<Sheets> sheets = next();
      if (!sheets) {
        return absl::NotFoundError(absl::StrFormat(
            "made %d of %d %s: no more turn up with %d to %d marks", made_,
            most_, games_ ? "games" : "positions", least, most));
      }
      if (absl::Status status = Emit(*sheets); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

  // Nothing unless `position` fits the theme that has that turn.
  std::optional<Sheets> WithTheme(const Position& position, size_t turn) {
    std::optional<Theme> theme;
    if (!themes_.empty()) theme = themes_[turn % themes_.size()];
    if (pure_ && !IsPure(position, theme)) return std::nullopt;
    if (!theme) return SheetsOf({position}, theme, folder_.has_value());
    // In a pipe, the terminal is left to the command that takes longer.
    if (++tried_ % 16 == 0) {
      cli::ShowProgress(absl::StrCat(made_, " found among ", tried_));
    }
    const std::optional<Exercise> exercise =
        AsExercise(position, {*theme, length_}, *solver_,
                   {.nodes = nodes_, .stop = &cli::CatchInterrupt()});
    if (!exercise) return std::nullopt;
    return SheetsOf(*exercise, theme, folder_.has_value());
  }

  absl::Status Emit(const Sheets& sheets) {
    ++made_;
    cli::Json json = sheets.json;
    if (folder_) {
      const std::string name =
          absl::StrFormat("/%0*d", std::to_string(most_).size(), made_);
      const std::string file = absl::StrCat(*folder_, name, ".txt");
      absl::Status status = cli::ReplaceFile(
          absl::StrCat(answers_folder_.value_or(*folder_), name, ".answers"),
          sheets.answers, /*sync_folder=*/answers_folder_.has_value());
      if (status.ok()) status = cli::ReplaceFile(file, sheets.exercise);
      if (!status.ok()) return status;
      json["file"] = cli::FileNameJson(file);
    }
    const bool printed =
        json_ ? cli::PrintJson(json) : cli::PrintLine(sheets.line);
    return printed ? absl::OkStatus() : absl::CancelledError();
  }

  std::optional<int> plies_;
  std::optional<int> count_;
  std::optional<int> min_marks_;
  std::optional<int> max_marks_;
  std::optional<std::string> theme_names_;
  bool pure_ = false;
  std::optional<int> length_;
  uint64_t nodes_ = 20000;
  uint64_t seed_ = 1;
  std::optional<std::string> folder_;
  std::optional<std::string> answers_folder_;
  bool json_ = false;

  std::vector<Theme> themes_;
  bool games_ = false;
  std::unique_ptr<Solver> solver_;
  int most_ = 0;
  int made_ = 0;
  uint64_t tried_ = 0;
};

const cli::Registration kPositions(
    {.name = "positions",
     .summary = "Make positions for data sets and exercises",
     .details =
         "Prints unfinished positions in one-line notation, no two the same\n"
         "under symmetry: a sample from plausible games, or with --plies all\n"
         "there are. Several themes take turns.\n"
         "\n"
         "  win       the mover can complete a line\n"
         "  block     the opponent threatens to complete a line\n"
         "  force     the mover can make two threats at once\n"
         "  sequence  the mover wins by threats alone\n"
         "  quiet     only one move wins, and not by threats alone\n"
         "  hold      there is no threat, and only one move draws\n"
         "  game      move lists to replay, half with moves to be ignored",
     .example = "qubic positions --count 1000 | qubic solve --moves --nodes "
                "200000 --json\n"
                "qubic positions --theme sequence --length 4 --count 20 --out "
                "exercises\n"
                "qubic positions --theme win,block,force --pure --out set "
                "--answers key"},
    cli::Make<Positions>);

}  // namespace
}  // namespace qubic::positions
