#include "tools/cli/commands/positions/maker.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "search/openings/first_positions.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/plausible_games.h"
#include "search/teaching/replay_exercises.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"

namespace qubic::positions {
namespace {

constexpr char kGameTheme[] = "game";
constexpr int kDefaultCount = 100;

// The work after which a first position is given up. It is counted in the moves
// of the games that are drawn, so that a seed ends alike on any machine.
constexpr double kPatienceInMoves = 2.5e6;
constexpr double kNodesAsCostlyAsAMove = 4;
// A sequence of a given length may be rare, and a high --nodes means slow
// tries.
constexpr double kPatienceForALength = 8;
constexpr double kFewestTriesOfTheSolver = 200;

std::vector<std::string> ThemeChoices() {
  std::vector<std::string> names(kExerciseThemeNames.begin(),
                                 kExerciseThemeNames.end());
  names.emplace_back(kGameTheme);
  return names;
}

}  // namespace

void Maker::Declare(CLI::App& app) {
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
}

void Maker::ReadThemes(const std::string& list) {
  const std::vector<std::string> choices = ThemeChoices();
  const std::vector<std::string> names = absl::StrSplit(list, ',');
  for (const std::string& name : names) {
    const std::string word = absl::AsciiStrToLower(std::string(Trimmed(name)));
    if (std::ranges::count(choices, word) == 0) {
      cli::UsageError(absl::StrCat("--theme: expected one of ",
                                   absl::StrJoin(choices, ", "), ", not ",
                                   Quoted(name)));
    }
    if (const std::optional<Theme> theme = ThemeNamed(word))
      themes_.push_back(*theme);
    games_ = games_ || word == kGameTheme;
  }
}

void Maker::Check() {
  if (length_ && !theme_names_) theme_names_ = ThemeName(Theme::kSequence);
  if (theme_names_) ReadThemes(*theme_names_);
  cli::RefuseIf(games_ && (!themes_.empty() || plies_ || pure_),
                "--theme game makes move lists, so it takes no other theme, "
                "--plies or --pure");
  cli::RefuseIf(games_ && max_marks_ == 0,
                "a game needs --max-marks of 1 or more");
  cli::RefuseIf(plies_ && (count_ || min_marks_ || max_marks_),
                "--plies lists every position, so it takes no --count, "
                "--min-marks or --max-marks");
  cli::RefuseIf(min_marks_ && max_marks_ && *min_marks_ > *max_marks_,
                "--min-marks is greater than --max-marks");
  cli::RefuseIf(length_ && std::ranges::count(themes_, Theme::kSequence) == 0,
                "--length is for --theme sequence");
  cli::RefuseIf(answers_folder_ && !folder_,
                "--answers needs --out, for the exercises");
  cli::RefuseIf(answers_folder_ == "", "--answers needs a folder");
  cli::RefuseIf(folder_ == "", "--out needs a folder");
}

absl::Status Maker::Make(const std::atomic<bool>& stop, Hooks hooks) {
  stop_ = &stop;
  hooks_ = std::move(hooks);
  return cli::Catching([this] {
    solver_ = cli::OrFail(Solver::Create({.hash_bytes = size_t{64} << 20}));
    if (folder_) cli::OrFail(cli::MakeEmptyFolder(*folder_));
    if (answers_folder_) cli::OrFail(cli::MakeEmptyFolder(*answers_folder_));
    if (plies_) return ListAll(*plies_);
    return games_ ? SampleGames() : Sample();
  });
}

void Maker::ListAll(int plies) {
  const std::vector<Position> all = PositionsAfter(plies, kAllCells, stop_);
  most_ = static_cast<int>(all.size());
  for (const Position& position : all) {
    std::optional<Sheets> sheets;
    for (size_t turn = 0; !sheets && turn < std::max<size_t>(themes_.size(), 1);
         ++turn) {
      sheets = WithTheme(position, turn);
    }
    if (*stop_) break;
    if (sheets) Emit(*sheets);
  }
}

void Maker::Sample() {
  // A bound that is given pushes the other's default aside.
  const auto [usual_least, usual_most] = PlausibleGames::kUsualMarks;
  const int least = min_marks_.value_or(
      std::min(usual_least, max_marks_.value_or(usual_least)));
  const int most = max_marks_.value_or(std::max(usual_most, least));
  PlausibleGames games(seed_);
  DistinctPositions positions([&] { return games.Next(least, most); }, *stop_);
  const auto work = [&] {
    return static_cast<double>(games.moves_played()) +
           static_cast<double>(solver_->total_nodes()) / kNodesAsCostlyAsAMove;
  };
  const double patience =
      std::max(kPatienceInMoves * (length_ ? kPatienceForALength : 1),
               kFewestTriesOfTheSolver * static_cast<double>(nodes_) /
                   kNodesAsCostlyAsAMove);
  EmitSample(least, most, [&] {
    // Each round of the themes shows that they can all be found.
    const int rounds = made_ / std::max<int>(themes_.size(), 1);
    const double most_work = work() + patience * (1 + rounds);
    return positions.Next(
        [this](const Position& position) { return WithTheme(position, made_); },
        [&] { return work() < most_work; });
  });
}

void Maker::SampleGames() {
  const int least = std::max(min_marks_.value_or(1), 1);
  const int most = max_marks_.value_or(kCellCount);
  ReplayExercises exercises(seed_);
  Game game;
  DistinctPositions endings(
      [&] {
        game = exercises.NextGame(least, most);
        return game.position();
      },
      *stop_);
  EmitSample(least, most, [&] {
    return endings.Next([&](const Position&) -> std::optional<Sheets> {
      if (std::ssize(game.moves()) < least) return std::nullopt;
      const int bad_moves = made_ % 2 == 0 ? 0 : 1 + (made_ / 2 + 1) % 3;
      return SheetsOf(exercises.WithBadMoves(game, bad_moves));
    });
  });
}

void Maker::EmitSample(int least, int most,
                       const std::function<std::optional<Sheets>()>& next) {
  most_ = count_.value_or(kDefaultCount);
  while (made_ < most_) {
    const std::optional<Sheets> sheets = next();
    if (!sheets) {
      throw cli::Failure{absl::NotFoundError(absl::StrFormat(
          "made %d of %d %s: no more turn up with %d to %d marks", made_, most_,
          games_ ? "games" : "positions", least, most))};
    }
    Emit(*sheets);
  }
}

// Nothing unless `position` fits the theme that has that turn.
std::optional<Sheets> Maker::WithTheme(const Position& position, size_t turn) {
  std::optional<Theme> theme;
  if (!themes_.empty()) theme = themes_[turn % themes_.size()];
  if (pure_ && !IsPure(position, theme)) return std::nullopt;
  if (!theme) return SheetsOf({position}, theme, folder_.has_value());
  // In a pipe, the terminal is left to the command that takes longer.
  if (++tried_ % 16 == 0) {
    hooks_.progress(absl::StrCat(made_, " found among ", tried_));
  }
  const std::optional<Exercise> exercise = AsExercise(
      position, {*theme, length_}, *solver_, {.nodes = nodes_, .stop = stop_});
  if (!exercise) return std::nullopt;
  return SheetsOf(*exercise, theme, folder_.has_value());
}

void Maker::Emit(Sheets sheets) {
  ++made_;
  if (folder_) {
    const std::string name =
        absl::StrFormat("/%0*d", std::to_string(most_).size(), made_);
    const std::string file = absl::StrCat(*folder_, name, ".txt");
    cli::OrFail(cli::ReplaceFile(
        absl::StrCat(answers_folder_.value_or(*folder_), name, ".answers"),
        sheets.answers, /*sync_folder=*/answers_folder_.has_value()));
    cli::OrFail(cli::ReplaceFile(file, sheets.exercise));
    sheets.json["file"] = cli::FileNameJson(file);
  }
  if (!hooks_.take(sheets)) throw cli::Failure{absl::CancelledError()};
}

}  // namespace qubic::positions
