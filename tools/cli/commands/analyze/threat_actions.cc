// The actions that look only at threats.
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/queries.h"
#include "search/sequence.h"
#include "tools/cli/commands/analyze/actions.h"

namespace qubic::analyze {
namespace {

using cli::Json;

Output Starred(const Position& position, Bitboard cells) {
  return {DrawRows(position, cells),
          Json::object({{"cells", CellNames(cells)}})};
}

std::string DrawNumbered(const Position& position,
                         const ForcedSequence& sequence) {
  CellTexts texts = RowTexts(position);
  for (size_t i = 0; i < sequence.size(); ++i) {
    texts[sequence[i]] = absl::StrCat(i + 1);
  }
  for (std::string& text : texts) {
    if (sequence.size() >= 10 && text.size() == 1) text.insert(0, 1, ' ');
  }
  return DrawRows(texts, /*cell_gap=*/1);
}

// What `move` does, in a forced sequence of `attacker`.
std::string Purpose(const Position& position, Cell move, Player attacker) {
  if (position.mover() != attacker) return "blocks";
  if (Contains(WinningCells(position), move)) return "completes a line";
  return absl::StrCat(
      Contains(BlockingCells(position), move) ? "blocks, and " : "",
      "threatens ",
      absl::StrJoin(CellNames(BlockingCells(position.After(move))), " and "));
}

std::string Explain(const Position& start, const ForcedSequence& sequence) {
  const int length = SequenceLength(sequence);
  std::string text =
      absl::StrFormat("%c wins by a forced sequence of %d move%s:\n",
                      Letter(start.mover()), length, length == 1 ? "" : "s");
  Position position = start;
  for (size_t i = 0; i < sequence.size(); ++i) {
    absl::StrAppendFormat(&text, "%3d. %c %s %s\n", i + 1,
                          Letter(position.mover()), CellName(sequence[i]),
                          Purpose(position, sequence[i], start.mover()));
    position = position.After(sequence[i]);
  }
  return text;
}

std::string ExplainNone(const Position& position) {
  if (position.finished()) return ResultSentence(position) + '\n';
  std::string text =
      absl::StrFormat("%c has no forced sequence", Letter(position.mover()));
  if (const Bitboard threats = BlockingCells(position); threats != 0) {
    absl::StrAppendFormat(&text, "; %c threatens %s",
                          Letter(Opponent(position.mover())),
                          absl::StrJoin(CellNames(threats), " and "));
  }
  return text + ".\n";
}

}  // namespace

absl::StatusOr<Output> Win(const Position& position, const cli::SearchFlags&) {
  return Starred(position, WinningCells(position));
}

absl::StatusOr<Output> Block(const Position& position,
                             const cli::SearchFlags&) {
  return Starred(position, BlockingCells(position));
}

absl::StatusOr<Output> Force(const Position& position,
                             const cli::SearchFlags&) {
  return Starred(position, ForcingCells(position));
}

absl::StatusOr<Output> Sequence(const Position& position,
                                const cli::SearchFlags& flags) {
  const std::optional<ForcedSequence> sequence =
      ShortestSequence(position, flags.ToBudget());
  if (!sequence) {
    return Output{DrawRows(position) +
                      "\nUnknown: the search for a forced sequence was cut "
                      "short.\n",
                  Json::object({{"length", Json()}, {"sequence", Json()}})};
  }
  return Output{sequence->empty()
                    ? DrawRows(position) + '\n' + ExplainNone(position)
                    : DrawNumbered(position, *sequence) + '\n' +
                          Explain(position, *sequence),
                Json::object({{"length", SequenceLength(*sequence)},
                              {"sequence", CellNames(*sequence)}})};
}

}  // namespace qubic::analyze
