// qubic review: a verdict on each move of a game.
#include "tools/cli/command.h"

#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "search/teaching/review.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/review/report.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/position_batch.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic::review {
namespace {

using cli::Task;

constexpr double kDefaultSeconds = 2;

struct PlayerSummary : Tally {
  int games = 0;
};
using Summaries = std::map<std::string, PlayerSummary>;

std::string SummaryText(const Summaries& players) {
  std::string text =
      "Summary by player\n"
      "games   moves      wins thrown     draws thrown  not judged  player\n";
  for (const auto& [name, tally] : players) {
    absl::StrAppendFormat(&text, "%5d %7d %16s %16s %11d  %s\n", tally.games,
                          tally.moves,
                          absl::StrCat(tally.wins_thrown, " of ", tally.wins),
                          absl::StrCat(tally.draws_thrown, " of ", tally.draws),
                          tally.unjudged, Printable(name));
  }
  return text;
}

cli::Json SummaryJson(const Summaries& players) {
  cli::Json list = cli::Json::array();
  for (const auto& [name, tally] : players) {
    list.push_back(cli::Json::object({{"player", name},
                                      {"games", tally.games},
                                      {"moves", tally.moves},
                                      {"wins_thrown", tally.wins_thrown},
                                      {"draws_thrown", tally.draws_thrown},
                                      {"won_positions", tally.wins},
                                      {"drawn_positions", tally.draws},
                                      {"unjudged", tally.unjudged}}));
  }
  return cli::Json::object({{"summary", list}});
}

class ReviewGames : public cli::Command {
  void Declare(CLI::App& app) override {
    batch_.Declare(app);
    flags_.Declare(app,
                   "Time limit for each position (default: 2, unless there is "
                   "--nodes)");
    flags_.DeclareNodes(app);
    flags_.DeclareDistance(app);
    app.add_flag("--summary", only_summary_, "Print only the summary by player")
        ->excludes("--distance");
  }

  int Run() override {
    if (!flags_.seconds && !flags_.nodes) flags_.seconds = kDefaultSeconds;
    solvers_[0] = cli::OrFail(flags_.NewSolver());
    // A game has up to so many positions, and two lines for each move.
    batch_.ShareOut(flags_, 3 * kCellCount);
    batch_.hides_results = only_summary_;
    const int exit_status =
        batch_.Run([this](const Task& task) { return ReviewOf(task); });
    if (!batch_.many() && (!only_summary_ || players_.empty()))
      return exit_status;
    if (batch_.json) {
      cli::PrintJson(SummaryJson(players_));
    } else if (!players_.empty()) {
      cli::Print((only_summary_ ? "" : "\n") + SummaryText(players_));
    }
    return exit_status;
  }

  absl::StatusOr<cli::Result> ReviewOf(const Task& task) {
    if (task.moves().empty()) {
      return absl::InvalidArgumentError(
          "there are no moves to review; for a single position, use 'qubic "
          "analyze'");
    }
    std::unique_ptr<Solver>& solver = solvers_[task.worker.index];
    if (solver == nullptr) {
      auto made = task.flags.NewSolver();
      if (!made.ok()) return made.status();
      solver = *std::move(made);
    }
    const Review review = ReviewWithProgress(*solver, task);
    if (batch_.many() || only_summary_)
      AddToSummary(review, task.input.file.value_or("-"));
    return cli::Result{ReviewText(task, review),
                       ReviewJson(review, flags_.distance)};
  }

  Review ReviewWithProgress(Solver& solver, const Task& task) const {
    solver.Clear();
    if (task.worker.spare_threads)
      solver.set_spare_threads(task.worker.spare_threads);
    const size_t count = task.moves().size() + 1;
    std::atomic<size_t> step = 0;
    std::optional<cli::Progress> progress;
    if (task.shows_progress) {
      progress.emplace([&]() -> std::string {
        const size_t now = step;
        if (now > count) return "Refuting the mistakes";
        return absl::StrCat("Reviewing position ", now, " of ", count);
      });
    }
    return ReviewGame(
        solver, task,
        [&] {
          const bool unread = ++step > count && only_summary_;
          return unread ? Budget{.nodes = 0} : flags_.ToBudget();
        },
        flags_.distance);
  }

  void AddToSummary(const Review& review, const std::string& path) {
    // The names are in comments. A pipe cannot be read again for them.
    std::error_code ignored;
    const std::string bytes =
        path != "-" && std::filesystem::is_regular_file(path, ignored)
            ? ReadFile(path, kMaxGameFileBytes).value_or("")
            : "";
    const std::string x_name = match::PlayerNameIn(bytes, Player::kX);
    const std::string o_name = match::PlayerNameIn(bytes, Player::kO);
    const std::lock_guard lock(summary_mutex_);
    ++players_[x_name].games;
    if (o_name != x_name) ++players_[o_name].games;
    for (const MoveVerdict& verdict : review.moves)
      players_[verdict.player() == Player::kX ? x_name : o_name].Add(verdict);
  }

  cli::PositionBatch batch_;
  cli::SearchFlags flags_;
  bool only_summary_ = false;

  std::array<std::unique_ptr<Solver>, kMaxThreads> solvers_;  // By worker.
  std::mutex summary_mutex_;
  Summaries players_;
};

const cli::Registration kReview(
    {.name = "review",
     .summary = "Judge each move of a game, and find the one that lost",
     .details =
         "Gives the exact value before and after each move, the reason for\n"
         "its verdict, and a line that shows it. A value that is not proven "
         "in\n"
         "time is shown as unknown. Many files, or a match's folder, end with\n"
         "a summary by player. Ctrl-C prints what is known.",
     .example = "qubic review positions/games/o-wins.txt --time 5\n"
                "qubic review positions/games --summary"},
    cli::Make<ReviewGames>);

}  // namespace
}  // namespace qubic::review
