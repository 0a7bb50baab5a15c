// Pairing strategies (Hales and Jewett). If every line open to the attacker has
// two empty cells of its own, he cannot win even with the move: whenever he
// takes one cell of a pair, the defender takes the other.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

// How many of the attacker's open lines pass through each empty cell.
struct Crossings {
  LineSet lines = 0;
  // more_than[n] holds the cells on more than n lines.
  std::array<Bitboard, 3> more_than{};

  static Crossings Of(const Stars& attacker, const Stars& defender) {
    const Plane open = Plane::All().Without(defender.one);
    const Bitboard empty = EmptyCells(attacker, defender);
    return {kAllLines & ~LinesThrough(defender.marks),
            {open.Cells() & empty, open.LessOne().Cells() & empty,
             open.LessOne().LessOne().Cells() & empty}};
  }

  Bitboard cells() const { return more_than[0]; }
  Bitboard lone_cells() const { return more_than[0] & ~more_than[1]; }
  // A pairing is at least this many cells short.
  int shortfall() const { return 2 * CountLines(lines) - Count(cells()); }
};

// A matching of the attacker's open lines, twice each, to empty cells.
class Pairing {
 public:
  explicit Pairing(const Crossings& crossings) : crossings_(crossings) {}

  // Whether every line can have its two cells. Cells on few lines are used
  // first: the fewer good cells a proof needs, the more moves it answers at
  // once.
  bool Complete() {
    if (crossings_.shortfall() > 0) return false;
    std::array<uint8_t, 2 * kLineCount> waiting;
    int waiting_count = 0;
    const Bitboard lone = crossings_.lone_cells();
    ForEachLine(crossings_.lines, [&](int line) {
      const Bitboard first = kLines[line] & lone;
      const Bitboard second = first & (first - 1);
      used_ |= first & ~(second & (second - 1));
      // Lone cells are never handed on, so their owner is not recorded.
      waiting[waiting_count] = waiting[waiting_count + 1] =
          static_cast<uint8_t>(line);
      waiting_count += (first == 0 ? 1 : 0) + (second == 0 ? 1 : 0);
    });
    shared_ = crossings_.cells() & ~lone;
    preferred_ = shared_ & ~crossings_.more_than[2];
    for (int i = 0; i < waiting_count; ++i) {
      Bitboard seen = 0;
      if (!Claim(waiting[i], seen)) return false;
    }
    return true;
  }

  Bitboard used_cells() const { return used_; }

  // By line number: the two cells of each line in a complete pairing, or 0.
  std::array<Bitboard, kLineCount> Pairs() const {
    std::array<Bitboard, kLineCount> pairs{};
    ForEachLine(crossings_.lines, [&](int line) {
      pairs[line] = kLines[line] & used_ & ~shared_;
    });
    for (const Cell cell : CellsOf(used_ & shared_))
      pairs[owner_[cell]] |= Bit(cell);
    return pairs;
  }

 private:
  // Finds one more cell for `line`, by an augmenting path if none is free.
  bool Claim(int line, Bitboard& seen) {
    const Bitboard options = kLines[line] & shared_ & ~seen;
    if (const Bitboard free = options & ~used_; free != 0) {
      const Cell cell =
          First((free & preferred_) != 0 ? free & preferred_ : free);
      used_ |= Bit(cell);
      owner_[cell] = static_cast<uint8_t>(line);
      return true;
    }
    seen |= options;
    for (const Cell cell : CellsOf(options)) {
      if (owner_[cell] != line && Claim(owner_[cell], seen)) {
        owner_[cell] = static_cast<uint8_t>(line);
        return true;
      }
    }
    return false;
  }

  Crossings crossings_;
  Bitboard shared_ = 0;
  Bitboard preferred_ = 0;
  Bitboard used_ = 0;
  std::array<uint8_t, kCellCount> owner_;
};

QUBIC_HOT_END
