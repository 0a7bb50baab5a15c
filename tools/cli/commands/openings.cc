// qubic openings: makes fair starting positions for matches.
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "search/solver.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/quiet_games.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic {
namespace {

class Openings : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("--count", count_, "How many to make")
        ->transform(cli::Whole(1, 1'000'000));
    app.add_option("--min-marks", min_marks_, "The fewest marks on the board")
        ->transform(cli::Whole(1, QuietGames::kMostMarks));
    app.add_option("--max-marks", max_marks_, "The most marks on the board")
        ->transform(cli::Whole(1, QuietGames::kMostMarks));
    app.add_option("--nodes", nodes_,
                   "Drop a position that the solver decides in this many nodes")
        ->transform(cli::Whole(1, INT64_MAX));
    app.add_option("--seed", seed_, "The same seed gives the same openings")
        ->transform(cli::Whole());
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::RefuseIf(min_marks_ > max_marks_,
                  "--min-marks is greater than --max-marks");
    const auto solver = cli::OrFail(
        Solver::Create({.hash_bytes = size_t{64} << 20, .use_book = false}));
    if (!json_) cli::PrintLine(Heading());

    const Budget budget{.nodes = nodes_, .stop = &cli::CatchInterrupt()};
    QuietGames games(seed_);
    DistinctPositions positions(
        [&] { return games.Next(games.Between(min_marks_, max_marks_)); },
        cli::CatchInterrupt());
    int made = 0;
    const auto if_level = [&](const Position& position) {
      cli::ShowProgress(absl::StrCat(made, " of ", count_, " from ",
                                     positions.count(), " tried"));
      solver->Clear();
      const ValueRange value = solver->Solve(position, budget).value;
      return value.decisive() ? std::nullopt
                              : std::optional(std::pair(position, value));
    };
    for (; made < count_; ++made) {
      const auto opening = positions.Next(if_level);
      if (!opening) break;
      if (!Emit(opening->first, opening->second)) return cli::kExitFailed;
    }
    if (made == count_) return cli::kExitDone;
    if (cli::Interrupted()) return cli::kExitInterrupted;
    return cli::Fail(absl::StrCat("made ", made, " of ", count_, " openings: ",
                                  "no more turn up with these marks"));
  }

  std::string Heading() const {
    return absl::StrCat("# Position, value for the mover. Made by:\n",
                        "# qubic openings --count ", count_, " --min-marks ",
                        min_marks_, " --max-marks ", max_marks_, " --nodes ",
                        nodes_, " --seed ", seed_);
  }

  bool Emit(const Position& position, ValueRange value) const {
    const std::string notation = ToNotation(position);
    return cli::PrintResult(
        json_, {{"position", notation}, {"value", ValueName(value)}},
        notation + " " + ValueName(value));
  }

  int count_ = 600;
  int min_marks_ = 4;
  int max_marks_ = 14;
  uint64_t nodes_ = 20000;
  uint64_t seed_ = 1;
  bool json_ = false;
};

const cli::Registration kOpenings(
    {.name = "openings",
     .summary = "Make starting positions for matches",
     .details =
         "X wins from the empty board, so matches start elsewhere. These\n"
         "positions come from random games without blunders, differ under\n"
         "every symmetry, and are drawn or too hard to settle within the\n"
         "node limit. With --json, each is an object on a line of its own,\n"
         "with the keys position and value.",
     .example = "qubic openings --count 100 --seed 7 > openings.txt"},
    cli::Make<Openings>);

}  // namespace
}  // namespace qubic
