// With a horizon, each threat of the defender costs the attacker a move, since
// he has to block it. This looks for a stall: a run of such threats that leaves
// him too few moves to win. docs/distance.md shows one on a board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/sequence_finder.h"

QUBIC_HOT_BEGIN

// A stall ends with a free move of the defender. After that move the attacker
// is out of time if he has no win at once, and is left with
//
// - one move;
// - two moves, and no fork; or
// - three moves, and at most one two-mark line. His next mark then makes at
//   most one threat, and his new two-mark lines meet only in that mark. The
//   defender takes a cell of the old line, so no fork follows.
//
// With three moves or more it may miss a stall, but any that it finds is real.
class StallFinder {
 public:
  // The defender is to move, and has no win at once. The attacker has `horizon`
  // moves left, at least 1.
  bool Find(const Side& attacker, const Side& defender, int horizon) {
    steps_left_ = kMostSteps;
    spoiling_ = 0;
    return Search(attacker, defender, horizon, 0);
  }

  // After a Find that succeeded: the threats and their blocks. There are none
  // if the attacker is out of time already. They end with the defender's win
  // only if he reaches a fork.
  const Sequence& found() const { return found_; }
  // The cells where one more mark of the attacker could spoil that stall. It
  // refutes his moves to all other cells too.
  Bitboard spoiling_cells() const { return spoiling_; }

 private:
  static constexpr int kMostSteps = 8;

  // The cells on at least one, two and three of some lines, less `marks`.
  struct Cover {
    Bitboard once = 0;
    Bitboard twice = 0;
    Bitboard thrice = 0;

    static Cover Of(LineSet lines, Bitboard marks) {
      Cover cover;
      ForEachLine(lines, [&](int line) {
        const Bitboard cells = kLines[line] & ~marks;
        cover.thrice |= cover.twice & cells;
        cover.twice |= cover.once & cells;
        cover.once |= cells;
      });
      return cover;
    }
  };

  bool Search(const Side& attacker, const Side& defender, int horizon,
              int ply) {
    const Bitboard block = WinningCells(attacker, defender);
    if (HasSeveral(block)) return false;
    found_.plies = ply;
    if (horizon <= 2 && OutOfTime(attacker, defender, block, horizon))
      return true;
    // A longer stall is spoilt by fewer cells, and so refutes more moves. That
    // is why threats are tried before the case of three moves.
    if (Threaten(attacker, defender, block, horizon, ply)) return true;
    found_.plies = ply;
    return horizon == 3 && OutOfTime(attacker, defender, block, horizon);
  }

  bool Threaten(const Side& attacker, const Side& defender, Bitboard block,
                int horizon, int ply) {
    const LineSet twos = TwoMarkLines(defender, attacker);
    // A two-mark line seldom leads to more than two threats.
    if (twos == 0 || horizon > 3 + 2 * CountLines(twos)) return false;
    const Cover threats = Cover::Of(twos, defender.marks);
    const Bitboard allowed = block != 0 ? block : kAllCells;
    const LineSet his_twos = TwoMarkLines(attacker, defender);
    const Bitboard his_threats = CellsOn(his_twos) & ~attacker.marks;
    const auto wins_after = [&](Cell move) {
      return CellsOn(twos & kLinesThrough[move]) &
             ~(defender.marks | Bit(move));
    };
    if (const Bitboard forks = threats.twice & allowed; forks != 0) {
      found_.EndWithFork(ply, First(forks), wins_after(First(forks)));
      spoiling_ |= his_threats | Bit(First(forks)) | wins_after(First(forks));
      return true;
    }
    if ((threats.once & allowed) == 0 || --steps_left_ < 0) return false;
    // Threats come first that build on the defender's lines or block the
    // attacker's, and whose forced block gives the attacker little.
    std::array<int, kCellCount> order;
    int count = 0;
    for (const Cell move : CellsOf(threats.once & allowed)) {
      const Cell reply = First(wins_after(move));
      const int gain =
          3 * CountLines(kLinesThrough[move] &
                         (OneMarkLines(defender, attacker) | his_twos));
      const int loss = 2 * CountLines(kLinesThrough[reply] &
                                      OneMarkLines(attacker, defender)) +
                       (Contains(his_threats, reply) ? 8 : 0);
      order[count++] =
          (loss - gain) * kCellCount * kCellCount + move * kCellCount + reply;
    }
    for (; count > 0 && steps_left_ >= 0; --count) {
      int& best = *std::min_element(order.begin(), order.begin() + count);
      const Cell move = best >> 6 & 63;
      const Cell reply = best & 63;
      best = order[count - 1];
      if (Search(attacker.With(reply), defender.With(move), horizon - 1,
                 ply + 2)) {
        found_.cells[ply] = static_cast<uint8_t>(move);
        found_.cells[ply + 1] = static_cast<uint8_t>(reply);
        spoiling_ |= his_threats | Bit(move) | Bit(reply);
        return true;
      }
    }
    return false;
  }

  // Tests the three cases in the comment on the class, and adds the cells where
  // one more mark of the attacker would undo the case. `block` is the
  // defender's move, or 0 if he is still free to choose it.
  bool OutOfTime(const Side& attacker, const Side& defender, Bitboard block,
                 int horizon) {
    const LineSet unblocked =
        block != 0 ? ~kLinesThrough[First(block)] : kAllLines;
    const LineSet twos = TwoMarkLines(attacker, defender) & unblocked;
    const LineSet ones = OneMarkLines(attacker, defender) & unblocked;
    const Cover threats = Cover::Of(twos, attacker.marks);
    Bitboard spoiling = block | threats.once;
    if (horizon == 3) {
      const int spare_twos = (block != 0 ? 1 : 2) - CountLines(twos);
      if (spare_twos < 0) return false;
      const Cover new_twos = Cover::Of(ones, attacker.marks);
      spoiling |= spare_twos == 0   ? new_twos.once
                  : spare_twos == 1 ? new_twos.twice
                                    : new_twos.thrice;
    } else if (horizon == 2 && block != 0) {
      if (threats.twice != 0) return false;
      spoiling |= CellsOn(ones & LinesThrough(threats.once));
    } else if (horizon == 2 && threats.twice != 0) {
      const Bitboard forked =
          CellsOn(twos & kLinesThrough[First(threats.twice)]);
      for (const Cell cell : CellsOf(forked & ~attacker.marks)) {
        if (OutOfTime(attacker, defender, Bit(cell), horizon)) return true;
      }
      return false;
    } else if (horizon == 2) {
      // The attacker has no fork yet, so the defender can spend his free move
      // on stopping one. An extra mark spoils that only if it makes two.
      LineSet once = 0;
      LineSet twice = 0;
      for (const Cell cell : CellsOf(threats.once)) {
        twice |= once & kLinesThrough[cell];
        once |= kLinesThrough[cell];
      }
      spoiling |= Cover::Of(ones & once, 0).twice | CellsOn(ones & twice);
    }
    spoiling_ |= spoiling;
    return true;
  }

  Sequence found_{};
  Bitboard spoiling_ = 0;
  int steps_left_ = 0;
};

QUBIC_HOT_END
