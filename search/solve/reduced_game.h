// The Maker-Breaker game: the defender only blocks, and his own lines do not
// count. If he holds even so, he holds in the real game. All that matters is
// then the attacker's open lines and their empty cells, which two rules reduce.
// A lone cell is one that lies on no other open line.
//
// A line with two lone cells is dropped: the defender answers either with the
// other, and no other line notices.
//
// A line with only two cells left, one of them lone, is dropped as well. Again
// the defender answers either with the other, but the attacker may get the cell
// that is not lone. So that cell is conceded to him at once, which is the worst
// case for the defender.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"

QUBIC_HOT_BEGIN

// A carrier is the cells of the lines that an attacker's win uses. A mark of
// the defender anywhere else does not stop it.
using Carrier = Bitboard;

struct ReducedGame {
  std::array<uint8_t, kLineCount> lines;  // The first `size`, ascending.
  int size = 0;
  Bitboard cells = 0;
  Bitboard crossing = 0;  // The cells that are not lone.
  Bitboard threats = 0;   // Those on lines with two left.

  // As it stands, not yet reduced.
  static ReducedGame Of(LineSet open, Bitboard empty) {
    ReducedGame game;
    game.cells = empty;
    ForEachLine(open, [&](int line) { game.lines[game.size++] = line; });
    game.Survey();
    return game;
  }

  // With the attacker's mark on `attack` and the defender's on `reply`; either
  // may be 0. It is not yet reduced, nor surveyed.
  ReducedGame After(Bitboard attack, Bitboard reply) const {
    ReducedGame next;
    next.cells = cells & ~attack & ~reply;
    int kept = 0;
    for (int i = 0; i < size; ++i) {
      next.lines[kept] = lines[i];
      kept += (kLines[lines[i]] & reply) == 0;
    }
    next.size = kept;
    return next;
  }

  // The lines that Reduce dropped by conceding a cell, in order.
  struct Concessions {
    std::array<uint8_t, kLineCount + 1> lines;
    int size = 0;

    // A win that uses a conceded cell also depends on the line that forced the
    // concession, so that line joins its carrier.
    Carrier Widen(Carrier carrier, Bitboard empty) const {
      for (int i = size; i-- > 0;) {
        if ((carrier & empty & kLines[lines[i]]) != 0)
          carrier |= kLines[lines[i]];
      }
      return carrier;
    }
  };

  // With the attacker to move. Stops, and gives the carrier, if he has a win at
  // once or a fork; otherwise gives 0.
  Carrier Reduce(Concessions& concessions) {
    while (size > 0) {
      if (const Carrier win = Survey(); win != 0) return win;
      const Bitboard lone_cells = cells & ~crossing;
      Bitboard paired = 0;
      int kept = 0;
      int conceded = concessions.size;
      for (int i = 0, end = size; i < end; ++i) {
        const uint8_t line = lines[i];
        const Bitboard lone = kLines[line] & lone_cells;
        const bool concede = (lone != 0) & (Count(kLines[line] & cells) == 2);
        paired |= kLines[line] & -Bitboard{concede};
        concessions.lines[conceded] = lines[kept] = line;
        conceded += concede;
        kept += !(concede | HasSeveral(lone));
      }
      if (kept == size) break;
      size = kept;
      concessions.size = conceded;
      cells &= ~paired;
    }
    return 0;
  }

  LineSet line_set() const {
    static constexpr auto kBits = [] {
      std::array<LineSet, kLineCount> bits{};
      for (int line = 0; line < kLineCount; ++line)
        bits[line] = LineSet{1} << line;
      return bits;
    }();
    LineSet set = 0;
    for (int i = 0; i < size; ++i) set |= kBits[lines[i]];
    return set;
  }

  // The lines with two cells left among those through `cell`, as cells.
  Bitboard ThreatLinesAt(Cell cell) const {
    Bitboard found = 0;
    for (int i = 0; i < size; ++i) {
      const Bitboard line = kLines[lines[i]];
      found |= Contains(line, cell) && Count(line & cells) == 2 ? line : 0;
    }
    return found;
  }

 private:
  // Sets the three sets of cells, and returns as Reduce does. The loops here
  // and there avoid branches, which would mostly be mispredicted.
  Carrier Survey() {
    Bitboard once = 0;
    Bitboard twice = 0;
    Bitboard threat_cells = 0;
    Bitboard forks = 0;
    Carrier wins = 0;
    for (int i = 0; i < size; ++i) {
      const Bitboard line = kLines[lines[i]];
      const Bitboard left = line & cells;
      const Bitboard last_two = left & -Bitboard{Count(left) == 2};
      twice |= once & left;
      once |= left;
      forks |= threat_cells & last_two;
      threat_cells |= last_two;
      wins |= line & -Bitboard{Count(left) < 2};
    }
    cells = once;
    crossing = twice;
    threats = threat_cells;
    return wins != 0 || forks == 0 ? wins : ThreatLinesAt(First(forks));
  }
};

QUBIC_HOT_END
