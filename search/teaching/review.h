// The one account of a game: a verdict on each move, and its reasons in plain
// words. Each sentence rests on a fact in the verdict. More search adds facts,
// and never withdraws one or names another move for the same reason. Nothing
// here starts a thread, unless the solver has several.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/cell.h"
#include "engine/game.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "search/value.h"

namespace qubic::review {

// What is proven about one position, for its mover. The default is nothing.
struct Finding {
  ValueRange value;
  Cell move = kNoCell;  // Secures value.at_least, if one is known.
  // The mover's shortest forced sequence: empty for none, nothing if unknown.
  std::optional<ForcedSequence> sequence{};
  Distance distance{};  // If it was measured.
};

// The next of several searches gets one `share`th of the time that is left.
Budget PartOf(Budget whole, int share);

// With `measure`, what is left of the budget goes to the distance.
Finding Examine(Solver& solver, const Position& position, const Budget& budget,
                bool measure = false);

struct MoveVerdict {
  Position position;  // Before the move.
  Cell move = kNoCell;
  // Both for the player who moves.
  ValueRange before{};
  ValueRange after{};
  Bitboard missed_wins = 0;
  Bitboard missed_blocks = 0;
  // The player's shortest forced sequence, if the move gave it up.
  ForcedSequence missed_sequence{};
  // The opponent's after the move: empty for none, nothing if unknown.
  std::optional<ForcedSequence> allows{};
  // If the player was lost and allowed one: a move that would have allowed
  // none, and is a block or else no threat. kNoCell if there is no such move.
  Cell safer = kNoCell;
  // If measured: the position's distance, and this move's.
  Distance distance_before{};
  Distance distance_after{};
  // For a mistake, the play from the opponent's reply on. For a mistake or lost
  // time, the play from a better move on. Every move in them keeps the value.
  std::vector<Cell> refutation{};
  std::vector<Cell> best_line{};
  // Of the first move of each of those.
  Distance reply_distance{};
  Distance better_distance{};
  // Whether both are played out, against the longest defence.
  bool played_out = false;

  Player player() const { return position.mover(); }
  Cell better() const { return best_line.empty() ? kNoCell : best_line[0]; }
  bool allows_sequence() const { return allows && !allows->empty(); }
  bool mistake() const { return after.at_most < before.at_least; }
  // Whether it is proven to win more slowly, or lose sooner, than it had to.
  bool lost_time() const {
    if (before != after || !before.decisive()) return false;
    return before.Is(Value::kWin) ? distance_before.Below(distance_after)
                                  : distance_after.Below(distance_before);
  }
  // Whether it is proven either to be a mistake or not to be one.
  bool judged() const { return mistake() || after.at_least >= before.at_most; }
};

struct Review {
  std::vector<MoveVerdict> moves;
  // The side that has won, or is proven to win, at the end.
  std::optional<Player> winner;
  // The winner's win is proven from the position after this many moves on.
  size_t won_after = 0;
  // Whether that last move is proven to be the one that lost.
  bool losing_move_known = false;
  int unsettled_positions = 0;

  bool lost_from_start() const { return winner && won_after == 0; }
};

// `findings` has one entry for each position of `game`, the first included.
// This uses no solver, so a refutation is a forced sequence or just a reply.
Review Judge(const Game& game, std::vector<Finding> findings);

// The same for one legal move, with the searches for its two findings. They add
// to what is already proven of the position `before` it and the one `after` it.
MoveVerdict JudgeMove(Solver& solver, const Position& position, Cell move,
                      const Solution& before, const Solution& after,
                      const Budget& budget);

// Carries `line`, one move that keeps the `value` of `position`, on towards the
// end of the game. Gives what is proven of that move's distance. If that is
// exact, the rest is best play; if not, the loser may have a longer defence.
// A line that is empty or ends the game is left alone.
Distance PlayOut(Solver& solver, const Position& position, Value value,
                 const Budget& budget, std::vector<Cell>& line);

// The same for the two lines of a mistake. Each may take the budget's nodes.
void ExtendRefutation(Solver& solver, MoveVerdict& verdict,
                      const Budget& budget);

// All of the above. `next_budget` is asked before each position, and then
// before each line, by any of the solver's threads. The moves that it names
// depend neither on the solver nor on the rest of the game.
Review ReviewGame(Solver& solver, const Game& game,
                  const std::function<Budget()>& next_budget,
                  bool measure = false);

// One thing to say about a move, in whole sentences: "O now has a fork at 003."
struct Reason {
  std::string kind;  // For programs; docs/commands.md lists them.
  std::string text;
  // Both sides' moves from the position before the move. May be empty.
  std::vector<Cell> line{};
  // The line's title. Empty if there is none, or an earlier reason shows it.
  std::string label{};
};

// At least one, in the order in which to say them.
std::vector<Reason> Reasons(const MoveVerdict& verdict);

// What a mistake or a loss of time did, in short, to follow the move's name:
// "turned a win into a loss. 132 was better." Empty for any other move.
std::string FaultText(const MoveVerdict& verdict);

// A move at which a game turned.
struct TurningPoint {
  size_t index = 0;  // In Review::moves.
  // "lost"; "let_in" for the loser's last forced sequence that a move would
  // have prevented, or "no_defence" if none would; or "last_mistake" in a game
  // that nobody wins.
  std::string kind;
  std::string text;  // A sentence that names no better move.
};

// In the order of the game.
std::vector<TurningPoint> TurningPoints(const Review& review);

// Since when the loser was lost, if no move is known to have lost the game.
std::string Outset(const Review& review);

// Where the game was decided, in sentences with a line for each turning point.
// May be empty.
std::string Conclusion(const Review& review);

// "X 000, O 111, X 001", with "..." in place of the moves past `most`.
std::string LineText(Player first, const std::vector<Cell>& line,
                     size_t most = kCellCount);

// One player's moves. A position that is at least a draw counts as a draw.
struct Tally {
  int moves = 0;
  int unjudged = 0;
  // The judged moves in won and in drawn positions, and the mistakes among
  // them.
  int wins = 0;
  int wins_thrown = 0;
  int draws = 0;
  int draws_thrown = 0;

  void Add(const MoveVerdict& verdict);
};

}  // namespace qubic::review
