// A cheap, incomplete search for a forced sequence. What it finds is real, and
// what it misses the solver finds by ordinary search.
#ifndef QUBIC_SEARCH_HOT_QUICK_FINDER_H_
#define QUBIC_SEARCH_HOT_QUICK_FINDER_H_

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "search/hot/path.h"
#include "search/hot/sequence_finder.h"
#include "search/hot/threat_kernels.h"

QUBIC_HOT_BEGIN

// Follows chains in which each threat is made possible by the one before, with
// at most one change of chain. The complete search tries every mixture of all
// chains, whose number explodes in open positions.
class QuickFinder {
 public:
  // As SequenceFinder::Find. It never misses a win at once or a working fork.
  bool Find(Bitboard attacker, Bitboard defender) {
    const Marks own = Kernel::From(attacker);
    const Marks other = Kernel::From(defender);
    const Threats ours = Kernel::Survey(own, other);
    if (ours.wins != 0) {
      found_.cells[0] = static_cast<uint8_t>(First(ours.wins));
      found_.plies = 1;
      return true;
    }
    if (ours.threats == 0) return false;
    const Bitboard block = Kernel::Survey(other, own).wins;
    steps_left_ = kMostSteps;
    return !HasSeveral(block) &&
           Search(own, other, {ours.threats, ours.forks, block, kAllCells, 1},
                  0);
  }

  const Sequence& found() const { return found_; }

 private:
  static constexpr int kMostSteps = 300;

  using Kernel = FastestKernel;
  using Marks = Kernel::Marks;

  struct Node {
    Bitboard threats;
    Bitboard forks;
    Bitboard block;
    Bitboard chain;  // The threats that continue the current chain.
    int changes_left;
  };

  bool Search(const Marks& own, const Marks& other, const Node& node, int ply) {
    const Bitboard allowed = node.block != 0 ? node.block : kAllCells;
    if (const Bitboard forks = node.forks & allowed; forks != 0) {
      found_.EndWithFork(ply, First(forks),
                         Kernel::GainsAt(First(forks), own, other).wins);
      return true;
    }
    const Bitboard chain = node.chain | node.block;
    const Bitboard moves = node.threats & allowed;
    if (moves == 0 || --steps_left_ < 0) return false;
    // A move's reach is its forced reply and its new threats.
    std::array<Bitboard, kCellCount> reach_of;
    Bitboard forking = 0;
    Bitboard fertile = 0;
    for (const Cell move : CellsOf(moves)) {
      const Bitboard reach = reach_of[move] = Kernel::ReachAt(move, own, other);
      forking |= Bitboard{HasSeveral(reach & node.threats)} << move;
      fertile |= Bitboard{HasSeveral(reach)} << move;
    }
    const Bitboard free = forking | chain;
    const Bitboard rest =
        moves & ~forking &
        (node.changes_left > 0 ? chain | fertile
                               : node.block | (chain & fertile));
    for (const Bitboard group : {forking, rest & fertile, rest & ~fertile}) {
      for (const Cell move : CellsOf(group)) {
        const Bitboard reach = reach_of[move];
        const Gains gains =
            Contains(forking, move)
                ? Kernel::GainsAt(move, own, other)
                : Gains{reach & node.threats, reach & ~node.threats};
        const Cell reply = First(gains.wins);
        const Marks next_own = Kernel::With(own, move);
        const Marks next_other = Kernel::With(other, reply);
        const Bitboard counter = Kernel::GainsAt(reply, other, next_own).wins;
        if (HasSeveral(counter)) continue;
        const Threats all = ThreatsAfter<Kernel>(
            {0, node.threats, node.forks}, move, gains, next_own, next_other);
        const Node next{
            all.threats, all.forks, counter,
            gains.threats | ((counter | node.block) != 0 ? node.chain : 0),
            node.changes_left - (Contains(free, move) ? 0 : 1)};
        if (Search(next_own, next_other, next, ply + 2)) {
          found_.cells[ply] = static_cast<uint8_t>(move);
          found_.cells[ply + 1] = static_cast<uint8_t>(reply);
          return true;
        }
        if (steps_left_ < 0) return false;
      }
    }
    return false;
  }

  Sequence found_{};
  int steps_left_ = 0;
};

QUBIC_HOT_END

#endif  // QUBIC_SEARCH_HOT_QUICK_FINDER_H_
