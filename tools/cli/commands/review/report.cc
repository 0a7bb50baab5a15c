#include "tools/cli/commands/review/report.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/queries.h"
#include "tools/cli/console.h"
#include "tools/cli/searching.h"

namespace qubic::review {
namespace {

using cli::Json;

// A drawn line runs on until the board is full.
constexpr size_t kMovesShownOfADraw = 8;

Json CellOrNull(Cell cell) {
  return cell == kNoCell ? Json() : Json(CellName(cell));
}

Json LineOrNull(const std::vector<Cell>& line) {
  return line.empty() ? Json() : Json(CellNames(line));
}

std::pair<std::string, std::string> BeforeAndAfter(const MoveVerdict& verdict) {
  return {cli::ValueWords(verdict.before, verdict.distance_before),
          cli::ValueWords(verdict.after, verdict.distance_after)};
}

}  // namespace

std::string Remarks(const MoveVerdict& verdict) {
  std::vector<std::string> texts;
  for (const Reason& reason : Reasons(verdict)) texts.push_back(reason.text);
  return absl::StrJoin(texts, " ");
}

std::string ShownLines(const MoveVerdict& verdict, const std::string& indent) {
  const auto shown = [&](const char* label, Player first,
                         const std::vector<Cell>& line, ValueRange value) {
    if (line.size() < 2) return std::string();
    const size_t most = value.decisive() ? line.size() : kMovesShownOfADraw;
    return absl::StrCat(indent, label, LineText(first, line, most), "\n");
  };
  std::string then;
  std::string instead;
  for (const auto& [kind, text, line, label] : Reasons(verdict)) {
    if (label.empty()) continue;
    if (line[0] == verdict.move) {
      then += shown("Then: ", Opponent(verdict.player()),
                    {line.begin() + 1, line.end()}, verdict.after);
    } else {
      instead += shown("Instead: ", verdict.player(), line, verdict.before);
    }
  }
  return then + instead;
}

Json VerdictJson(const MoveVerdict& verdict, bool measured) {
  Json reasons = Json::array();
  for (const Reason& reason : Reasons(verdict)) {
    reasons.push_back(Json::object({{"kind", reason.kind},
                                    {"text", reason.text},
                                    {"line", CellNames(reason.line)}}));
  }
  return Json::object(
      {{"player", std::string(1, Letter(verdict.player()))},
       {"move", CellName(verdict.move)},
       {"before",
        cli::ValueJson(verdict.before, verdict.distance_before, measured)},
       {"after",
        cli::ValueJson(verdict.after, verdict.distance_after, measured)},
       {"missed_wins", CellNames(verdict.missed_wins)},
       {"missed_blocks", CellNames(verdict.missed_blocks)},
       {"mistake", verdict.mistake()},
       {"better", CellOrNull(verdict.mistake() ? verdict.better() : kNoCell)},
       {"allows", LineOrNull(verdict.allows.value_or(ForcedSequence{}))},
       {"allows_known", verdict.allows.has_value()},
       {"refutation", LineOrNull(verdict.refutation)},
       {"reasons", reasons}});
}

std::string ReviewText(const Game& game, const Review& review) {
  int width = 7;
  for (const MoveVerdict& verdict : review.moves) {
    const auto [before, after] = BeforeAndAfter(verdict);
    width = std::max<int>(width, std::max(before.size(), after.size()));
  }
  std::string text = absl::StrFormat(
      "Values are for the player who moves.\n\n     move   %-*s  after\n",
      width, "before");
  for (size_t i = 0; i < review.moves.size(); ++i) {
    const MoveVerdict& verdict = review.moves[i];
    const auto [before, after] = BeforeAndAfter(verdict);
    const std::string line = absl::StrFormat(
        "%3d. %c %s  %-*s  %-*s  %s", i + 1, Letter(verdict.player()),
        CellName(verdict.move), width, before, width, after, Remarks(verdict));
    text += verdict.mistake() ? cli::Styled(cli::Style::kRed, line) : line;
    text += '\n';
    // After a forced block, the line is the rest of one that has been shown.
    if (verdict.mistake() ||
        !Contains(BlockingCells(verdict.position), verdict.move)) {
      text += ShownLines(verdict, std::string(12, ' '));
    }
  }
  absl::StrAppend(&text, "\n", ResultSentence(game.position()), "\n",
                  Conclusion(review));
  if (review.unsettled_positions > 0) {
    absl::StrAppendFormat(
        &text,
        "Not settled: %d of %d positions. A higher limit may settle them.\n",
        review.unsettled_positions, review.moves.size() + 1);
  }
  return text;
}

Json ReviewJson(const Review& review, bool with_distances) {
  Json moves = Json::array();
  int number = 0;
  for (const MoveVerdict& verdict : review.moves) {
    Json json = Json::object({{"number", ++number}});
    json.update(VerdictJson(verdict, with_distances));
    if (with_distances)
      json.update(cli::DistanceJson(verdict.after, verdict.distance_after));
    moves.push_back(json);
  }
  const Json won_after(static_cast<int>(review.won_after));
  return Json::object(
      {{"moves", moves},
       {"losing_move", review.losing_move_known ? won_after : Json()},
       {"lost_after", review.winner ? won_after : Json()},
       {"unsettled", review.unsettled_positions}});
}

}  // namespace qubic::review
