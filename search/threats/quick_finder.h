// A cheap, incomplete search for a forced sequence. What it finds is real, and
// what it misses the solver finds by ordinary search.
#ifndef QUBIC_SEARCH_THREATS_QUICK_FINDER_H_
#define QUBIC_SEARCH_THREATS_QUICK_FINDER_H_

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/threat_kernels.h"

QUBIC_HOT_BEGIN

// The complete search tries every mixture of all threats, whose number explodes
// in open positions. This one takes two risks to avoid that. A threat that has
// failed is not tried again after its later siblings, whatever they changed.
// And a threat that makes no further one is tried only at its first chance.
class QuickFinder {
 public:
  // As SequenceFinder::Find. It never misses a win at once or a working fork.
  bool Find(Bitboard attacker, Bitboard defender, int max_length = kAnyLength) {
    const Marks own = Kernel::From(attacker);
    const Marks other = Kernel::From(defender);
    const Threats ours = Kernel::Survey(own, other);
    if (ours.wins != 0) {
      found_.cells[0] = static_cast<uint8_t>(First(ours.wins));
      found_.plies = 1;
      return max_length >= 1;
    }
    if (ours.threats == 0 || max_length < 2) return false;
    last_fork_ply_ = 2 * max_length - 4;
    const Bitboard block = Kernel::Survey(other, own).wins;
    steps_left_ = kMostSteps;
    return !HasSeveral(block) &&
           Search(own, other, {ours.threats, ours.forks, block, kAllCells, 0},
                  0);
  }

  const Sequence& found() const { return found_; }

 private:
  static constexpr int kMostSteps = 150;

  using Kernel = FastestKernel;
  using Marks = Kernel::Marks;

  struct Node {
    Bitboard threats;
    Bitboard forks;
    Bitboard block;
    Bitboard fresh;   // The threats that have had no chance yet.
    Bitboard failed;  // At an earlier ply.
  };

  bool Search(const Marks& own, const Marks& other, const Node& node, int ply) {
    const Bitboard allowed = node.block != 0 ? node.block : kAllCells;
    if (const Bitboard forks = node.forks & allowed; forks != 0) {
      found_.EndWithFork(ply, First(forks),
                         Kernel::GainsAt(First(forks), own, other).wins);
      return true;
    }
    const Bitboard fresh = node.fresh | node.block;
    const Bitboard moves = node.threats & allowed & (fresh | ~node.failed);
    if (moves == 0 || ply >= last_fork_ply_ || --steps_left_ < 0) return false;
    // A move's reach is its forced reply and its new threats.
    std::array<Bitboard, kCellCount> reach_of;
    Bitboard forking = 0;
    Bitboard fertile = 0;
    for (const Cell move : CellsOf(moves)) {
      const Bitboard reach = reach_of[move] = Kernel::ReachAt(move, own, other);
      forking |= Bitboard{HasSeveral(reach & node.threats)} << move;
      fertile |= Bitboard{HasSeveral(reach)} << move;
    }
    Bitboard failed = node.failed;
    Bitboard barren = moves & fresh & ~fertile;
    if (ply + 2 == last_fork_ply_ && node.forks == 0) fertile = barren = 0;
    for (const Bitboard group : {forking, fertile & ~forking, barren}) {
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
            gains.threats | ((counter | node.block) != 0 ? node.fresh : 0),
            failed};
        if (Search(next_own, next_other, next, ply + 2)) {
          found_.cells[ply] = static_cast<uint8_t>(move);
          found_.cells[ply + 1] = static_cast<uint8_t>(reply);
          return true;
        }
        if (steps_left_ < 0) return false;
        failed |= Bit(move);
      }
    }
    return false;
  }

  Sequence found_{};
  int steps_left_ = 0;
  int last_fork_ply_ = 0;
};

QUBIC_HOT_END

#endif  // QUBIC_SEARCH_THREATS_QUICK_FINDER_H_
