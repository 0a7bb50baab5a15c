// A verdict on each move of a game, and its reasons in plain words. Nothing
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
  // If the mover is lost: a move that allows no forced sequence, and does not
  // just put one off with a threat.
  Cell safe_move = kNoCell;
  // If it was measured. `move` is then as in a Solution.
  Distance distance{};
};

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
  // none.
  Cell safer = kNoCell;
  // For a mistake: a better move, if known, and best play from the opponent's
  // reply on, as far as it is proven.
  Cell better = kNoCell;
  std::vector<Cell> refutation{};
  // If measured: the position's distance, and this move's.
  Distance distance_before{};
  Distance distance_after{};
  // If it was a mistake or lost time: best play in its place, as far as that is
  // proven.
  std::vector<Cell> best_line{};

  Player player() const { return position.mover(); }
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
};

// `findings` has one entry for each position of `game`, the first included.
// This does not search, so a refutation is a forced sequence or just a reply.
Review Judge(const Game& game, std::vector<Finding> findings);

// The same for one legal move, with the searches for its two findings. They add
// to what is already proven of the position `before` it and the one `after` it.
MoveVerdict JudgeMove(Solver& solver, const Position& position, Cell move,
                      const Solution& before, const Solution& after,
                      const Budget& budget);

// Carries the refutation of a mistake, and the best line in place of the move,
// on towards the end of the game. Each may take the budget's nodes.
void ExtendRefutation(Solver& solver, MoveVerdict& verdict,
                      const Budget& budget);

// All of the above. `next_budget` is asked before each position, and then
// before each refutation, by any of the solver's threads.
Review ReviewGame(Solver& solver, const Game& game,
                  const std::function<Budget()>& next_budget,
                  bool measure = false);

// One thing to say about a move, in whole sentences: "O now has a fork at 003."
struct Reason {
  std::string kind;  // For programs; docs/commands.md lists them.
  std::string text;
  // Both sides' moves from the position before the move. May be empty.
  std::vector<Cell> line{};
};

// At least one, in the order in which to say them.
std::vector<Reason> Reasons(const MoveVerdict& verdict);

// The one move that the reasons name in place of the one played, or kNoCell.
Cell BetterMove(const MoveVerdict& verdict);

// A move that decided a game.
struct TurningPoint {
  size_t index = 0;  // In Review::moves.
  // "lost", "let_in" for the move that let in the final forced sequence, or
  // "last_mistake" in a game that nobody wins.
  std::string kind;
  std::string text;  // A sentence that names no better move.
};

// In the order of the game.
std::vector<TurningPoint> TurningPoints(const Review& review);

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
