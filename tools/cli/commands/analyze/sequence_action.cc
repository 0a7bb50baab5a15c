// The action that finds the shortest forced sequence.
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

std::string DrawNumbered(const Position& position,
                         const ForcedSequence& sequence) {
  CellTexts texts = RowTexts(position);
  for (size_t i = 0; i < sequence.size(); ++i) {
    texts[sequence[i]] = absl::StrCat(i + 1);
  }
  for (std::string& text : texts) {
    if (sequence.size() >= 10 && text.size() == 1) text.insert(0, 1, ' ');
  }
  return DrawRows(texts, /*cell_gap=*/sequence.empty() ? 0 : 1);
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

// A sentence without its last mark.
std::string Finding(const Position& position, const ForcedSequence& sequence) {
  const char mover = Letter(position.mover());
  const int length = SequenceLength(sequence);
  if (length == 0) return absl::StrFormat("%c has no forced sequence", mover);
  return absl::StrFormat("%c wins by a forced sequence of %d move%s", mover,
                         length, length == 1 ? "" : "s");
}

std::string ExplainNone(const Position& position) {
  if (position.finished()) return ResultSentence(position) + '\n';
  std::string text = Finding(position, {});
  if (const Bitboard threats = BlockingCells(position); threats != 0) {
    absl::StrAppendFormat(&text, "; %c threatens %s",
                          Letter(Opponent(position.mover())),
                          absl::StrJoin(CellNames(threats), " and "));
  }
  return text + ".\n";
}

std::string Explain(const Position& start, const ForcedSequence& sequence) {
  if (sequence.empty()) return ExplainNone(start);
  std::string text = Finding(start, sequence) + ":\n";
  Position position = start;
  for (size_t i = 0; i < sequence.size(); ++i) {
    absl::StrAppendFormat(&text, "%3d. %c %s %s\n", i + 1,
                          Letter(position.mover()), CellName(sequence[i]),
                          Purpose(position, sequence[i], start.mover()));
    position = position.After(sequence[i]);
  }
  return text;
}

}  // namespace

absl::StatusOr<cli::Result> Sequence(const cli::Task& task) {
  const Position& position = task.position();
  const std::optional<ForcedSequence> sequence =
      ShortestSequence(position, task.flags.ToBudget());
  if (!sequence) {
    return cli::Result{
        DrawRows(position) +
            "\nUnknown: the search for a forced sequence was cut short.\n",
        {{"length", nullptr}, {"sequence", nullptr}},
        {Game(position),
         {"Unknown: the search was cut short.",
          "There may be a forced sequence."}}};
  }
  const std::string heading = position.finished()
                                  ? ResultSentence(position)
                                  : Finding(position, *sequence) + '.';
  return cli::Result{
      DrawNumbered(position, *sequence) + '\n' + Explain(position, *sequence),
      {{"length", SequenceLength(*sequence)},
       {"sequence", CellNames(*sequence)}},
      cli::LineFigure(position, *sequence, {heading})};
}

}  // namespace qubic::analyze
