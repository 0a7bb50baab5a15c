// Zones and dominance, by which one answer in a certificate serves for several
// attacks. They would save the solver itself no time. docs/solver.md shows a
// zone on a board.
#pragma once

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/solve/pairing.h"
#include "search/solve/proof_state.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

// The zone when the attacker must block at `block`, and is then held. The
// threat's line has to count, and he may have no win of his own instead: so
// each of his open lines keeps two cells, where `after` has at least one.
inline HoldZone ZoneBeforeBlock(const ProofNode& node, HoldZone after,
                                Cell block) {
  const Side own = Side::Of(node.own.marks);
  const Side other = Side::Of(node.other.marks);
  HoldZone zone = {after.cells | Bit(block),
                   after.counter_cells | CellsOn(other.three & ~own.one)};
  const Bitboard empty = node.empty();
  const Bitboard kept = zone.cells;
  ForEachLine(OpenLines(other), [&](int line) {
    const Bitboard cells = kLines[line] & empty;
    const Bitboard spare = cells & ~kept;
    if (!HasSeveral(cells & kept)) zone.cells |= spare & -spare;
  });
  return zone;
}

// The attacker's moves that are still to be answered, when he is free to move.
// One answer often serves for many moves:
//
// Zones. An answer that holds even if the attacker also owns cell x, holds
// against x alone, since a mark never hurts its owner.
//
// Dominance. Let x lie on just one open line L, and let another cell y of L be
// answered without counting any defender's line through x. Against x, the
// defender plays that answer with x and y exchanged. L fills at the same rate,
// and on every other line the attacker has no more marks than he had there.
class Attacks {
 public:
  Attacks(Bitboard moves, const ProofNode& node)
      : node_(node), pending_(moves) {}

  Bitboard pending() const { return pending_; }
  const HoldZone& zone() const { return zone_; }

  void Answer(Cell move, const HoldZone& answer) {
    zone_.cells |= answer.cells | Bit(move);
    zone_.counter_cells |= answer.counter_cells;
    pending_ &= answer.cells & ~Bit(move);
    if (const Bitboard uncounted = pending_ & ~answer.counter_cells) {
      const Crossings crossings = Crossings::Of(node_.own, node_.other);
      pending_ &= ~(uncounted & crossings.lone_cells() &
                    CellsOn(crossings.lines & kLinesThrough[move]));
    }
  }

 private:
  const ProofNode& node_;
  Bitboard pending_;
  HoldZone zone_ = {0, 0};
};

QUBIC_HOT_END
