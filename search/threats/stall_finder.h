// With a horizon, each threat of the defender costs the attacker a move, since
// he has to block it. This looks for a stall: a run of such threats that leaves
// him too few moves to win. docs/distance.md shows one on a board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/stars.h"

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
  bool Find(const Stars& attacker, const Stars& defender, int horizon) {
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
  static constexpr int kMostSteps = 14;

  bool Search(const Stars& attacker, const Stars& defender, int horizon,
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

  bool Threaten(const Stars& attacker, const Stars& defender, Bitboard block,
                int horizon, int ply) {
    const Bitboard threats = ThreatCells(defender, attacker);
    const Bitboard allowed = block != 0 ? block : kAllCells;
    // A two-mark line, which has two of these cells, seldom leads to more than
    // three threats.
    if ((threats & allowed) == 0 || 2 * horizon > 8 + 3 * Count(threats))
      return false;
    const auto wins_after = [&](Cell move) {
      return GainsAt(move, defender, attacker).wins;
    };
    const Bitboard his_threats = ThreatCells(attacker, defender);
    if (const Bitboard forks = ForkCells(defender, attacker) & allowed;
        forks != 0) {
      found_.EndWithFork(ply, First(forks), wins_after(First(forks)));
      spoiling_ |= his_threats | Bit(First(forks)) | wins_after(First(forks));
      return true;
    }
    if (--steps_left_ < 0) return false;
    // Threats come first that build on the defender's lines or block the
    // attacker's, and whose forced block gives the attacker little.
    const Plane gains =
        OneMarkLines(defender, attacker) | TwoMarkLines(attacker, defender);
    const Plane losses = OneMarkLines(attacker, defender);
    std::array<int, kCellCount> order;
    int count = 0;
    for (const Cell move : CellsOf(threats & allowed)) {
      const Cell reply = First(wins_after(move));
      const int gain = 3 * Count(gains[move]);
      const int loss =
          2 * Count(losses[reply]) + (Contains(his_threats, reply) ? 8 : 0);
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
  bool OutOfTime(const Stars& attacker, const Stars& defender, Bitboard block,
                 int horizon) {
    const Stars blocker = block != 0 ? defender.With(First(block)) : defender;
    const Bitboard threats = ThreatCells(attacker, blocker);
    const Bitboard forks = ForkCells(attacker, blocker);
    Plane ones = OneMarkLines(attacker, blocker);
    Bitboard spoiling = block | threats;
    if (horizon == 3) {
      // Each line has two empty cells. This is exact for up to three lines.
      const int twos = (Count(threats) + Count(forks) + 1) / 2;
      int spare_twos = (block != 0 ? 1 : 2) - twos;
      if (spare_twos < 0) return false;
      for (; spare_twos > 0; --spare_twos) ones = ones.LessOne();
      spoiling |= ones.Cells();
    } else if (horizon == 2 && block != 0) {
      if (forks != 0) return false;
      spoiling |= (ones & Stars::Of(threats).one).Cells();
    } else if (horizon == 2 && forks != 0) {
      const Cell fork = First(forks);
      for (const Cell cell :
           CellsOf(Bit(fork) | GainsAt(fork, attacker, defender).wins)) {
        if (OutOfTime(attacker, defender, Bit(cell), horizon)) return true;
      }
      return false;
    } else if (horizon == 2) {
      // The attacker has no fork yet, so the defender can spend his free move
      // on stopping one. An extra mark spoils that only if it makes two.
      const Stars near = Stars::Of(threats);
      spoiling |=
          (ones & near.one).LessOne().Cells() | (ones & near.two).Cells();
    }
    spoiling_ |= spoiling;
    return true;
  }

  Sequence found_{};
  Bitboard spoiling_ = 0;
  int steps_left_ = 0;
};

QUBIC_HOT_END
