// Verdicts in plain sentences.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/queries.h"
#include "search/teaching/review.h"
#include "search/teaching/wording.h"

namespace qubic::review {
namespace {

std::string Mover(const MoveVerdict& verdict) {
  return PlayerName(verdict.player());
}

std::string Rival(const MoveVerdict& verdict) {
  return PlayerName(Opponent(verdict.player()));
}

std::vector<Cell> WithMove(Cell move, std::vector<Cell> replies) {
  replies.insert(replies.begin(), move);
  return replies;
}

// Whether the opponent has a forced sequence, and no win that is known to be
// faster.
bool AllowsFastestSequence(const MoveVerdict& verdict) {
  return verdict.allows && !verdict.allows->empty() &&
         !verdict.distance_after.Below({SequenceLength(*verdict.allows)});
}

std::string BetterText(const MoveVerdict& mistake) {
  if (mistake.better == kNoCell) return "No better move was found in time.";
  Distance distance = mistake.distance_before;
  if (!mistake.missed_sequence.empty()) {
    distance = distance & Distance{0, SequenceLength(mistake.missed_sequence)};
  }
  const std::string text = "The better move is " + CellName(mistake.better);
  const std::string result = ResultWords(mistake.before, distance);
  if (distance.within == 1) return text + ", which " + result + ".";
  if (distance.within == 2) return text + ", which wins with a fork.";
  const char* means =
      BlockingCells(mistake.position) != 0 ? "blocks the threat and "
      : mistake.missed_sequence.empty()    ? ""
                                           : "starts a forced sequence and ";
  return absl::StrCat(text, ", which ", means, result, ".");
}

std::string SaferText(const MoveVerdict& verdict) {
  const bool same_cell =
      verdict.allows && verdict.allows->front() == verdict.safer;
  return absl::StrCat(same_cell ? "Taking " : "Playing ",
                      CellName(verdict.safer),
                      same_cell ? " first" : " instead", " would have left ",
                      Rival(verdict), " no forced sequence.");
}

// The win or the forced sequence that the move gave up; may be empty.
ForcedSequence MissedLine(const MoveVerdict& verdict) {
  if (verdict.missed_wins != 0) return {First(verdict.missed_wins)};
  return verdict.missed_sequence;
}

void AddMissedWin(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const ForcedSequence line = MissedLine(verdict);
  const int length = SequenceLength(line);
  if (length == 0) return;
  std::string deed = length == 1   ? " could have completed a line"
                     : length == 2 ? " missed a fork"
                                   : " missed a forced sequence";
  // Otherwise a later reason names the cell.
  if (verdict.best_line.empty()) {
    deed = absl::StrCat(
        verdict.after.Is(Value::kWin) ? " is still winning, but" : "", deed,
        length > 2 ? " that starts at " : " at ", CellName(line[0]));
  }
  reasons.push_back({length == 1 ? "missed_win" : "missed_sequence",
                     Mover(verdict) + deed + ".", line});
}

// It blames the player only if a block was the thing to do.
void AddMissedBlock(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const Bitboard blocks = verdict.missed_blocks;
  if (blocks == 0) return;
  std::string text;
  if (verdict.missed_wins != 0) {
    text = ChanceText(Opponent(verdict.player()), {First(blocks)});
  } else if (HasSeveral(blocks)) {
    text = absl::StrCat(Rival(verdict), " has threats at ",
                        CellList(blocks, " and "),
                        ", and one move cannot stop them all.");
  } else {
    text = absl::StrCat(Mover(verdict), " did not block ", Rival(verdict),
                        "'s threat at ", CellName(First(blocks)), ".");
  }
  reasons.push_back({"missed_block", text, {verdict.move, First(blocks)}});
}

// What a move that is no mistake does on the board.
void AddTactics(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const std::string mover = Mover(verdict);
  if (Contains(WinningCells(verdict.position), verdict.move)) {
    return reasons.push_back(
        {"completes", mover + " completes a line and wins."});
  }
  const Bitboard blocks = BlockingCells(verdict.position);
  if (Contains(blocks, verdict.move)) {
    reasons.push_back(
        {"blocks",
         HasSeveral(blocks)
             ? absl::StrCat(mover, " can block only one of ", Rival(verdict),
                            "'s threats.")
             : absl::StrCat(mover, " blocks ", Rival(verdict), "'s threat.")});
  }
  const std::string threat = ThreatWords(verdict.position, verdict.move);
  if (!threat.empty()) {
    const bool too_late = (blocks & ~Bit(verdict.move)) != 0;
    reasons.push_back(
        {"threatens",
         absl::StrCat(
             Contains(blocks, verdict.move) ? "The block also" : "This move",
             " ", threat, too_late ? ", but that comes too late." : ".")});
  }
}

void AddAllowed(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  if (!AllowsFastestSequence(verdict) || verdict.missed_blocks != 0) return;
  const ForcedSequence sequence = verdict.allows.value_or(ForcedSequence());
  std::string text =
      ChanceText(Opponent(verdict.player()), sequence, verdict.distance_after);
  if (verdict.safer != kNoCell && verdict.best_line.empty()) {
    absl::StrAppend(&text, " ", SaferText(verdict));
  }
  reasons.push_back(
      {"allows", std::move(text), WithMove(verdict.move, sequence)});
}

void AddMistake(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const bool loses = verdict.after.Is(Value::kLoss);
  std::string text =
      !loses                           ? "This move gives up the win"
      : verdict.before.Is(Value::kWin) ? "This move turns a win into a loss"
      : verdict.before.settled()       ? "This move turns a draw into a loss"
                                       : "This move loses";
  if (!AllowsFastestSequence(verdict) && !verdict.refutation.empty()) {
    absl::StrAppend(&text, ": ", Rival(verdict), " replies at ",
                    CellName(verdict.refutation[0]), " and ",
                    ResultWords(-verdict.after, verdict.distance_after));
  }
  reasons.push_back({loses ? "loses" : "gives_up_win", text + ".",
                     WithMove(verdict.move, verdict.refutation)});
  reasons.push_back({"better", BetterText(verdict), verdict.best_line});
}

Reason LostTime(const MoveVerdict& verdict) {
  const std::string better = verdict.best_line.empty()
                                 ? "another move"
                                 : CellName(verdict.best_line[0]);
  if (verdict.before.Is(Value::kWin)) {
    return {"slower_win",
            absl::StrCat("Playing ", better, " is faster: it ",
                         WinsIn(verdict.distance_before), ", and this move ",
                         Needs(verdict.distance_after), "."),
            verdict.best_line};
  }
  const Distance& after = verdict.distance_after;
  return {"shorter_loss",
          absl::StrCat(
              "Playing ", better, " holds out longer: ", Rival(verdict),
              " then ", Needs(verdict.distance_before), " to win, rather than ",
              after.within.value_or(0), after.exact() ? "." : " or fewer."),
          verdict.best_line};
}

Reason ValueReason(const MoveVerdict& verdict) {
  if (!verdict.judged())
    return {"unsettled",
            "The search did not settle whether this move is a mistake."};
  const bool best = verdict.distance_before.exact() &&
                    verdict.distance_before == verdict.distance_after;
  if (verdict.after.Is(Value::kWin)) {
    return {"keeps_win",
            best ? "This move keeps the win, and no move wins faster."
                 : "This move keeps the win."};
  }
  if (verdict.after.Is(Value::kDraw))
    return {"holds", "This move holds the draw."};
  std::string text = Mover(verdict) + " was already losing against best play";
  if (best) {
    text += ", and no move holds out longer";
  } else if (verdict.allows && verdict.allows->empty()) {
    absl::StrAppend(&text, ", but this move leaves ", Rival(verdict),
                    " no forced sequence");
  }
  return {"lost", text + "."};
}

TurningPoint PointAt(const Review& review, size_t index, const char* kind,
                     const std::string& deed) {
  const MoveVerdict& verdict = review.moves[index];
  return {index, kind,
          absl::StrCat("Move ", index + 1, ", ", Mover(verdict), " at ",
                       CellName(verdict.move), ", ", deed, ".")};
}

// Once lost: the loser's free move that let in the last forced sequence.
std::optional<TurningPoint> LastStand(const Review& review, Player loser) {
  std::optional<TurningPoint> last;
  for (size_t i = review.moves.size(); i-- > review.won_after;) {
    const MoveVerdict& verdict = review.moves[i];
    if (verdict.player() != loser) continue;
    if (!verdict.allows || verdict.allows->empty()) break;
    // Against a fork, one move is as good as another.
    const Bitboard blocks = BlockingCells(verdict.position);
    if (blocks == verdict.missed_blocks && !HasSeveral(blocks)) {
      const int length = SequenceLength(*verdict.allows);
      last = PointAt(review, i, "let_in",
                     length == 1 ? "let " + Rival(verdict) + " complete a line"
                     : length == 2 ? "let in the final fork"
                                   : "let in the final forced sequence");
    }
    if (verdict.safer != kNoCell) break;
  }
  return last;
}

}  // namespace

std::vector<Reason> Reasons(const MoveVerdict& verdict) {
  std::vector<Reason> reasons;
  AddMissedWin(verdict, reasons);
  AddMissedBlock(verdict, reasons);
  if (!verdict.mistake()) AddTactics(verdict, reasons);
  AddAllowed(verdict, reasons);
  if (verdict.lost_time()) reasons.push_back(LostTime(verdict));
  if (verdict.mistake()) {
    AddMistake(verdict, reasons);
  } else if (reasons.empty() || !verdict.judged()) {
    reasons.push_back(ValueReason(verdict));
  }
  return reasons;
}

Cell BetterMove(const MoveVerdict& verdict) {
  if (!verdict.best_line.empty()) return verdict.best_line[0];
  if (const auto missed = MissedLine(verdict); !missed.empty())
    return missed[0];
  return AllowsFastestSequence(verdict) ? verdict.safer : kNoCell;
}

std::vector<TurningPoint> TurningPoints(const Review& review) {
  std::vector<TurningPoint> points;
  if (review.winner) {
    if (review.losing_move_known) {
      points.push_back(
          PointAt(review, review.won_after - 1, "lost", "lost the game"));
    }
    if (auto last = LastStand(review, Opponent(*review.winner))) {
      points.push_back(*std::move(last));
    }
    return points;
  }
  for (size_t i = review.moves.size(); i-- > 0;) {
    if (review.moves[i].mistake()) {
      return {PointAt(review, i, "last_mistake", "was the last mistake")};
    }
  }
  return points;
}

std::string Conclusion(const Review& review) {
  std::string text;
  if (review.winner && !review.losing_move_known) {
    const std::string loser = PlayerName(Opponent(*review.winner));
    text =
        review.won_after == 0
            ? loser + " was losing from the start, against best play.\n"
            : absl::StrCat(
                  loser, " was losing after move ", review.won_after,
                  " at the latest. The position before it was not settled.\n");
  }
  for (const TurningPoint& point : TurningPoints(review)) {
    const MoveVerdict& verdict = review.moves[point.index];
    text += point.text;
    if (verdict.mistake()) {
      absl::StrAppend(&text, " ", BetterText(verdict));
    } else if (verdict.lost_time()) {
      absl::StrAppend(&text, " ", LostTime(verdict).text);
    } else if (verdict.safer != kNoCell) {
      absl::StrAppend(&text, " ", SaferText(verdict));
    }
    text += '\n';
  }
  return text;
}

std::string LineText(Player first, const std::vector<Cell>& line, size_t most) {
  std::vector<std::string> moves;
  for (size_t i = 0; i < line.size() && i < most; ++i) {
    moves.push_back(PlayerName(i % 2 == 0 ? first : Opponent(first)) + " " +
                    CellName(line[i]));
  }
  if (line.size() > most) moves.emplace_back("...");
  return absl::StrJoin(moves, ", ");
}

}  // namespace qubic::review
