// qubic review: a verdict on each move of a game.
#include "tools/cli/command.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/position_batch.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/commands/review/verdicts.h"

namespace qubic::review {
namespace {

using cli::Json;

constexpr double kDefaultSeconds = 2;

// The search's bounds, as far as its move is proven to secure them.
Finding FindingFrom(const SearchReport& report) {
  Finding finding{report.score.value(), report.best_move()};
  if (!report.variations.empty()) {
    finding.value.at_least = report.variations.front().score.value().at_least;
  }
  return finding;
}

std::string Alternative(const MoveVerdict& mistake) {
  if (mistake.better == kNoCell) return "the better move was not found in time";
  return CellName(mistake.better) + (mistake.before.Is(Value::kWin)
                                         ? " would win"
                                         : " would hold the draw");
}

std::string Remarks(const MoveVerdict& verdict) {
  std::vector<std::string> remarks;
  if (verdict.missed_wins != 0) {
    remarks.push_back("missed a win at " +
                      absl::StrJoin(CellNames(verdict.missed_wins), " or "));
  }
  if (verdict.missed_blocks != 0) {
    remarks.push_back("missed a block at " +
                      absl::StrJoin(CellNames(verdict.missed_blocks), " and "));
  }
  if (verdict.mistake()) {
    remarks.emplace_back(verdict.after.Is(Value::kLoss) ? "loses"
                                                        : "gives up the win");
    remarks.push_back(Alternative(verdict));
  }
  return absl::StrJoin(remarks, "; ");
}

std::string Conclusion(const Review& review) {
  if (!review.winner) return "";
  const char loser = Letter(Opponent(*review.winner));
  if (review.won_after == 0) {
    return absl::StrFormat("%c was lost from the start, against best play.\n",
                           loser);
  }
  const MoveVerdict& move = review.moves[review.won_after - 1];
  if (!review.losing_move_known) {
    return absl::StrFormat(
        "%c was lost after move %d at the latest; the position before it was "
        "not settled.\n",
        loser, review.won_after);
  }
  return absl::StrFormat("The move that lost: %d. %c %s; %s.\n",
                         review.won_after, loser, CellName(move.move),
                         Alternative(move));
}

std::string Describe(const Game& game, const Review& review) {
  int width = 7;
  for (const MoveVerdict& verdict : review.moves) {
    for (const ValueRange value : {verdict.before, verdict.after}) {
      width = std::max<int>(width, std::string(cli::ValueWords(value)).size());
    }
  }
  std::string text = absl::StrFormat(
      "Values are for the player who moves.\n\n     move   %-*s  after\n",
      width, "before");
  for (size_t i = 0; i < review.moves.size(); ++i) {
    const MoveVerdict& verdict = review.moves[i];
    std::string line = absl::StrFormat(
        "%3d. %c %s  %-*s  %-*s  %s", i + 1, Letter(verdict.player),
        CellName(verdict.move), width, cli::ValueWords(verdict.before), width,
        cli::ValueWords(verdict.after), Remarks(verdict));
    line.erase(line.find_last_not_of(' ') + 1);
    text += verdict.mistake() ? cli::Styled(cli::Style::kRed, line) : line;
    text += '\n';
  }
  absl::StrAppend(&text, "\n", ResultSentence(game.position()), "\n",
                  Conclusion(review));
  if (review.unsettled_positions > 0) {
    absl::StrAppendFormat(
        &text,
        "Not settled: %d of %d positions. More --time may settle them.\n",
        review.unsettled_positions, review.moves.size() + 1);
  }
  return text;
}

Json ToJson(const Review& review) {
  Json moves = Json::Array();
  int number = 0;
  for (const MoveVerdict& verdict : review.moves) {
    moves.Append(Json::Object(
        {{"number", ++number},
         {"player", std::string(1, Letter(verdict.player))},
         {"move", CellName(verdict.move)},
         {"before", cli::ValueJson(verdict.before)},
         {"after", cli::ValueJson(verdict.after)},
         {"missed_wins", CellNames(verdict.missed_wins)},
         {"missed_blocks", CellNames(verdict.missed_blocks)},
         {"mistake", verdict.mistake()},
         {"better", verdict.better != kNoCell ? Json(CellName(verdict.better))
                                              : Json()}}));
  }
  const Json won_after(static_cast<int>(review.won_after));
  return Json::Object(
      {{"moves", moves},
       {"losing_move", review.losing_move_known ? won_after : Json()},
       {"lost_after", review.winner ? won_after : Json()},
       {"unsettled", review.unsettled_positions}});
}

class ReviewGame : public cli::Command {
  void Declare(cli::Options& options) override {
    batch_.Declare(options);
    flags_.Declare(options, "Time limit for each position (default: 2)");
  }

  int Run() override {
    if (!flags_.seconds) flags_.seconds = kDefaultSeconds;
    return batch_.Run([this](const Game& game) { return ReviewOf(game); });
  }

  absl::StatusOr<cli::PositionBatch::Result> ReviewOf(const Game& game) const {
    if (game.moves().empty()) {
      return ErrorAt(batch_.place(),
                     "there are no moves to review; for a single "
                     "position, use 'qubic analyze'");
    }
    Searcher searcher;
    const absl::Status status = searcher.SetOptions(flags_.ToOptions());
    if (!status.ok()) return status;
    const Review review = Judge(game, Examine(game, searcher));
    return cli::PositionBatch::Result{Describe(game, review), ToJson(review)};
  }

  // Last position first, so that each search finds the later ones in its table.
  std::vector<Finding> Examine(const Game& game, Searcher& searcher) const {
    SearchLimits limits = flags_.ToLimits();
    limits.solve = true;
    const size_t count = game.moves().size() + 1;
    std::vector<Finding> findings(count);
    for (size_t done = 0; done < count && !cli::Interrupted(); ++done) {
      const size_t i = count - 1 - done;
      const std::string step =
          absl::StrFormat("Reviewing position %d of %d", done + 1, count);
      cli::ShowProgress(step);
      findings[i] = FindingFrom(cli::SearchWithProgress(
          searcher, game.PositionAfter(i), limits,
          [&](const SearchReport& report) {
            return step + ": " +
                   cli::Effort(report.nodes, cli::Seconds(report));
          }));
    }
    return findings;
  }

  cli::PositionBatch batch_;
  cli::SearchFlags flags_;
};

const cli::Registration kReview(
    {.name = "review",
     .summary = "Judge each move of a game, and find the one that lost",
     .details =
         "Gives the exact value before and after each move, missed wins and\n"
         "blocks, and what should have been played. A value that is not "
         "proven\n"
         "in time is shown as unknown. Ctrl-C prints what is known.",
     .example = "qubic review positions/games/o-wins.txt --time 5"},
    cli::Make<ReviewGame>);

}  // namespace
}  // namespace qubic::review
