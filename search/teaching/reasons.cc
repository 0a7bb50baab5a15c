// Verdicts in plain sentences.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/queries.h"
#include "search/analysis/best_line.h"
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

std::string BetterText(const MoveVerdict& mistake) {
  if (mistake.best_line.empty()) return "The best move was not found in time.";
  const Distance distance =
      mistake.missed_sequence.empty()
          ? mistake.better_distance
          : DistanceOf(mistake.missed_sequence, mistake.distance_before);
  const std::string text = "The better move is " + CellName(mistake.better());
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

// Whether a lost player was free to choose, and had no safer move.
bool HadNoDefence(const MoveVerdict& verdict) {
  return verdict.before.Is(Value::kLoss) && verdict.allows_sequence() &&
         verdict.safer == kNoCell && BlockingCells(verdict.position) == 0;
}

std::string NoDefenceText(const MoveVerdict& verdict) {
  const Position& position = verdict.position;
  return Mover(verdict) + " had no defence: " +
         (DefendingMoves(position) == position.legal_moves()
              ? "every move allowed a forced sequence."
              : "every move loses, and only a threat could put off a forced "
                "sequence.");
}

void AddMissedWin(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const ForcedSequence line = verdict.missed_wins != 0
                                  ? ForcedSequence{First(verdict.missed_wins)}
                                  : verdict.missed_sequence;
  const int length = SequenceLength(line);
  if (length == 0) return;
  std::string deed = length == 1   ? " could have completed a line"
                     : length == 2 ? " missed a fork"
                                   : " missed a forced sequence";
  // Otherwise a later reason names the cell.
  if (!verdict.mistake() || verdict.best_line.empty()) {
    deed = absl::StrCat(
        verdict.after.Is(Value::kWin) ? " is still winning, but" : "", deed,
        length > 2 ? " that starts at " : " at ", CellName(line[0]));
  }
  if (verdict.after.Is(Value::kWin) &&
      verdict.distance_after.Below({length + 1}))
    deed += ". The move played wins at least as soon";
  reasons.push_back({length == 1 ? "missed_win" : "missed_sequence",
                     Mover(verdict) + deed + ".", line, "The missed win"});
}

// It blames the player only if a block was the thing to do.
void AddMissedBlock(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const Bitboard blocks = verdict.missed_blocks;
  if (blocks == 0) return;
  std::string text;
  if (verdict.missed_wins != 0) {
    text = ChanceText(Opponent(verdict.player()), {First(blocks)});
  } else if (HasSeveral(blocks)) {
    text = absl::StrCat(Rival(verdict), " has threats at ", CellList(blocks),
                        ", and one move cannot stop them all.");
  } else {
    text = absl::StrCat(Mover(verdict), " did not block ", Rival(verdict),
                        "'s threat at ", CellName(First(blocks)), ".");
  }
  reasons.push_back(
      {"missed_block", text, {verdict.move, First(blocks)}, "What follows"});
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
  if (!verdict.allows_sequence() || verdict.missed_blocks != 0) return;
  const ForcedSequence sequence = verdict.allows.value_or(ForcedSequence());
  std::string text =
      ChanceText(Opponent(verdict.player()), sequence, verdict.distance_after);
  if (verdict.safer != kNoCell) absl::StrAppend(&text, " ", SaferText(verdict));
  if (HadNoDefence(verdict))
    absl::StrAppend(&text, " ", NoDefenceText(verdict));
  reasons.push_back({"allows", std::move(text),
                     WithMove(verdict.move, sequence), "What follows"});
}

void AddMistake(const MoveVerdict& verdict, std::vector<Reason>& reasons) {
  const bool loses = verdict.after.Is(Value::kLoss);
  std::string text =
      !loses                           ? "This move gives up the win"
      : verdict.before.Is(Value::kWin) ? "This move turns a win into a loss"
      : verdict.before.settled()       ? "This move turns a draw into a loss"
                                       : "This move loses";
  // A reply that holds would have to be withdrawn, should another prove to win.
  const bool refuted = verdict.after.settled() && !verdict.refutation.empty();
  if (refuted && !verdict.allows_sequence()) text += ": " + ReplyWords(verdict);
  reasons.push_back({loses ? "loses" : "gives_up_win", text + ".",
                     refuted ? WithMove(verdict.move, verdict.refutation)
                             : std::vector<Cell>(),
                     loses ? "How it loses" : "The defence"});
  reasons.push_back(
      {"better", BetterText(verdict), verdict.best_line, "A better move"});
}

Reason LostTime(const MoveVerdict& verdict) {
  const std::string better = verdict.best_line.empty()
                                 ? "Another move"
                                 : "Playing " + CellName(verdict.better());
  if (verdict.before.Is(Value::kWin)) {
    return {
        "slower_win",
        absl::StrCat(better, " is faster: it ", WinsIn(verdict.distance_before),
                     ", and this move ", Needs(verdict.distance_after), "."),
        verdict.best_line, "The faster win"};
  }
  const Distance& after = verdict.distance_after;
  return {"shorter_loss",
          absl::StrCat(better, " holds out longer: ", Rival(verdict), " then ",
                       Needs(verdict.distance_before), " to win, rather than ",
                       after.within.value_or(0),
                       after.exact() ? "." : " or fewer."),
          verdict.best_line, "The longer defence"};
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

// Goes back through the moves after which the loser was never out of a forced
// sequence, except by a threat, to the last one that had an alternative.
std::optional<TurningPoint> LastStand(const Review& review, Player loser) {
  std::optional<TurningPoint> helpless;
  for (size_t i = review.moves.size(); i-- > review.won_after;) {
    const MoveVerdict& verdict = review.moves[i];
    if (verdict.player() != loser) continue;
    if (!verdict.allows) break;
    const int length = SequenceLength(*verdict.allows);
    if (verdict.safer != kNoCell) {
      return PointAt(review, i, "let_in",
                     length == 1 ? "let " + Rival(verdict) + " complete a line"
                     : length == 2 ? "let in a fork"
                                   : "let in a forced sequence");
    }
    if (length == 0 && BlockingCells(verdict.position.After(verdict.move)) == 0)
      break;
    if (HadNoDefence(verdict) && !review.losing_move_known) {
      helpless = {
          i, "no_defence",
          absl::StrCat("At move ", i + 1, ", ", NoDefenceText(verdict))};
    }
  }
  return helpless;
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
  for (auto reason = reasons.begin(); reason != reasons.end(); ++reason) {
    const auto shows_it = [&](const Reason& other) {
      return other.line == reason->line;
    };
    if (reason->line.empty() || std::any_of(reasons.begin(), reason, shows_it))
      reason->label.clear();
  }
  return reasons;
}

std::string FaultText(const MoveVerdict& verdict) {
  std::string text;
  if (verdict.lost_time()) {
    text = verdict.before.Is(Value::kWin) ? "wins more slowly than it had to."
                                          : "loses sooner than it had to.";
  } else if (verdict.mistake()) {
    text = verdict.before.settled() && verdict.after.settled()
               ? absl::StrCat("turned a ", ValueName(verdict.before),
                              " into a ", ValueName(verdict.after), ".")
               : "was a mistake.";
  }
  if (verdict.best_line.empty()) return text;
  return absl::StrCat(text, " ", CellName(verdict.better()), " was better.");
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

std::string Outset(const Review& review) {
  if (!review.winner || review.losing_move_known) return "";
  const std::string loser = PlayerName(Opponent(*review.winner));
  if (review.lost_from_start())
    return loser + " was losing from the start, against best play.";
  return absl::StrCat(
      loser, " was losing after move ", review.won_after,
      " at the latest. The position before it was not settled.");
}

std::string Conclusion(const Review& review) {
  std::string text = Outset(review);
  if (review.lost_from_start())
    text += " Fair game, in 'qubic gui', gives an even start.";
  if (!text.empty()) text += '\n';
  for (const TurningPoint& point : TurningPoints(review)) {
    const MoveVerdict& verdict = review.moves[point.index];
    text += point.text;
    if (verdict.mistake()) {
      absl::StrAppend(&text, " ", BetterText(verdict));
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
