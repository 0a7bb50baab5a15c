// The phrases that reasons and puzzles share, so that both use the same words.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/cell.h"
#include "engine/move_text.h"
#include "engine/position.h"
#include "engine/queries.h"
#include "search/distance.h"
#include "search/sequence.h"
#include "search/teaching/review.h"
#include "search/value.h"

namespace qubic::review {

inline std::string PlayerName(Player player) { return {Letter(player)}; }

inline std::vector<Cell> WithMove(Cell move, std::vector<Cell> replies) {
  replies.insert(replies.begin(), move);
  return replies;
}

inline std::string CellList(Bitboard cells) {
  return absl::StrJoin(CellNames(cells), " and ");
}

inline std::string MoveCount(int moves) {
  return absl::StrCat(moves, moves == 1 ? " move" : " moves");
}

// "wins in 4 moves", by the upper bound. Only an exact distance gets "in", so
// that a faster win, shown beside it, is no contradiction.
inline std::string WinsIn(const Distance& distance) {
  if (!distance.within) return "wins against every defence";
  if (distance.within == 1) return "wins at once";
  return (distance.exact() ? "wins in " : "wins within ") +
         MoveCount(*distance.within);
}

// Of a value that is at least a draw.
inline std::string ResultWords(ValueRange value,
                               const Distance& distance = {}) {
  if (value.Is(Value::kWin)) return WinsIn(distance);
  return value.settled() ? "holds the draw" : "does not lose";
}

// "needs 5 moves", by the lower bound.
inline std::string Needs(const Distance& distance) {
  return (distance.exact() ? "needs " : "needs at least ") +
         MoveCount(distance.at_least);
}

// "a fork at 003". `sequence` is not empty.
inline std::string SequenceWords(const ForcedSequence& sequence) {
  const int length = SequenceLength(sequence);
  if (length == 1) return "a win at " + CellName(sequence[0]);
  if (length == 2) return "a fork at " + CellName(sequence[0]);
  return "a forced sequence that starts at " + CellName(sequence[0]);
}

// The distance of a forced sequence's first move, given what is `known` of the
// position's.
inline Distance DistanceOf(const ForcedSequence& sequence,
                           const Distance& known) {
  const int length = SequenceLength(sequence);
  return {known.at_least == length ? length : 0, length};
}

// "O now has a fork at 003." `known` is what else is proven of his distance.
inline std::string ChanceText(Player player, const ForcedSequence& sequence,
                              const Distance& known = {}) {
  const int length = SequenceLength(sequence);
  if (length == 1) {
    return absl::StrCat(PlayerName(player), " can now complete a line at ",
                        CellName(sequence[0]), ".");
  }
  return absl::StrCat(
      PlayerName(player), " now has ", SequenceWords(sequence),
      length == 2 ? "" : " and " + WinsIn(DistanceOf(sequence, known)), ".");
}

// "O replies at 003 and wins in 5 moves", of a mistake that has a refutation.
inline std::string ReplyWords(const MoveVerdict& mistake) {
  return absl::StrCat(PlayerName(Opponent(mistake.player())), " replies at ",
                      CellName(mistake.refutation[0]), " and ",
                      ResultWords(-mistake.after, mistake.reply_distance));
}

// "threatens to complete a line at 030"; empty if `move` makes no new threat.
inline std::string ThreatWords(const Position& position, Cell move) {
  const Bitboard threats =
      BlockingCells(position.After(move)) & ~WinningCells(position);
  if (threats == 0) return "";
  return (HasSeveral(threats) ? "makes a fork, with threats at "
                              : "threatens to complete a line at ") +
         CellList(threats);
}

}  // namespace qubic::review
