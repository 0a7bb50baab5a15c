// qubic puzzles: the file of puzzles for the browser board.
#include "search/teaching/puzzles.h"

#include <array>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "search/teaching/distinct_positions.h"
#include "search/teaching/plausible_games.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/progress.h"

namespace qubic {
namespace {

struct PuzzleShare {
  ExerciseKind kind;
  int parts;  // Of kPuzzleParts.
  int least_marks;
  int most_marks;
};

constexpr int kPuzzleParts = 120;
constexpr std::array<PuzzleShare, 11> kPuzzleShares = {{
    {{Theme::kWin}, 12, 8, 30},
    {{Theme::kBlock}, 12, 8, 30},
    {{Theme::kSequence, 2}, 16, 8, 30},
    {{Theme::kSequence, 3}, 14, 8, 30},
    {{Theme::kSequence, 4}, 12, 8, 30},
    {{Theme::kSequence, 5}, 10, 8, 30},
    {{Theme::kSequence, 6}, 8, 8, 30},
    {{Theme::kSequence, 7}, 6, 8, 30},
    {{Theme::kSequence, 8}, 4, 8, 30},
    {{Theme::kQuiet}, 13, 14, 34},
    {{Theme::kHold}, 13, 20, 38},
}};

class Puzzles : public cli::Command {
  // A position that takes more is passed over, so a phone judges moves quickly.
  static constexpr uint64_t kNodesForEach = 20'000;

  void Declare(CLI::App& app) override {
    app.add_option("--count", count_, "How many to make")
        ->transform(cli::Whole(1, 100'000));
    app.add_option("--seed", seed_, "The same seed gives the same file")
        ->transform(cli::Whole());
    app.add_option("--out", out_, "Where to write them; - is stdout")
        ->type_name("FILE");
  }

  int Run() override {
    cli::OrFail(cli::CheckOutput(out_));
    const auto solver =
        cli::OrFail(Solver::Create({.hash_bytes = size_t{16} << 20}));
    const Budget budget{.nodes = kNodesForEach, .stop = &cli::CatchInterrupt()};
    PlausibleGames games(seed_);
    PuzzleShare share{};
    DistinctPositions positions(
        [&] { return games.Next(share.least_marks, share.most_marks); },
        cli::CatchInterrupt());
    std::string text =
        absl::StrCat(kPuzzlesHeading, "\n# qubic puzzles --count ", count_,
                     " --seed ", seed_, "\n");
    int made = 0;
    int parts = 0;
    for (const PuzzleShare& next : kPuzzleShares) {
      share = next;
      parts += share.parts;
      while (made < count_ * parts / kPuzzleParts) {
        const auto puzzle = positions.Next([&](const Position& position) {
          return AsPuzzle(position, share.kind, *solver, budget);
        });
        if (cli::Interrupted()) return cli::kExitInterrupted;
        if (!puzzle) return cli::Fail("no more positions turn up");
        absl::StrAppend(&text, PuzzleText(*puzzle), "\n");
        cli::ShowProgress(absl::StrCat(++made, " of ", count_));
      }
    }
    cli::OrFail(cli::WriteFileAtomically(out_, text));
    return cli::kExitDone;
  }

  int count_ = 1200;
  uint64_t seed_ = 1;
  std::string out_ = "-";
};

const cli::Registration kPuzzles(
    {.name = "puzzles",
     .summary = "Make the browser board's puzzles",
     .details =
         "Writes puzzles from plausible games, no two the same under "
         "symmetry:\n"
         "wins, blocks, forks, forced sequences of 3 to 8 moves, quiet wins "
         "and\n"
         "holds. The solver proves every first move right or wrong.",
     .example = "qubic puzzles --out tools/gui/web/puzzles.txt"},
    cli::Make<Puzzles>);

}  // namespace
}  // namespace qubic
