// A cheap, incomplete search for a forced sequence. What it finds is real, and
// what it misses the solver finds by ordinary search.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/threat_kernels.h"

QUBIC_HOT_BEGIN

// The complete search (sequence_finder.h) tries every combination of threats,
// and their number explodes in open positions. This one cuts two corners:
//
// - Once a threat has failed, it is not tried again below its later siblings,
//   although they change the board.
// - A threat with no follow-up, one that opens no further threat, is tried only
//   when it first becomes possible. It also needs a partner: another such
//   threat on an empty line with it, so that the two make a two-mark line.
//
// One search tests many defences at once. A defence is one more mark of the
// defender, and they travel through the search as a set of cells. A line of
// play refutes those that it does not touch, and that give the defender no
// threat on the way. The others are put on the board and searched one by one.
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
    const Bitboard block = Kernel::Survey(other, own).wins;
    if (HasSeveral(block)) return false;
    Start(PassOf(attacker), max_length, nullptr);
    Search(own, other, {ours.threats, ours.forks, block, unrefuted_}, 0);
    return unrefuted_ == 0;
  }

  // Those of the defender's `moves` after which it sees no sequence. Each other
  // move loses to one of those added to `refutations`. Neither side has a win
  // at once.
  Bitboard SafeMoves(Bitboard attacker, Bitboard defender, Bitboard moves,
                     int max_length = kAnyLength,
                     std::vector<Sequence>* refutations = nullptr) {
    const Marks own = Kernel::From(attacker);
    const Marks other = Kernel::From(defender);
    const Threats ours = Kernel::Survey(own, other);
    if (ours.threats == 0 || max_length < 2) return moves;
    const Bitboard counters = moves & Kernel::Survey(other, own).threats;
    Start(moves | PassOf(attacker), max_length, refutations);
    const Node root{ours.threats, ours.forks, 0, unrefuted_ & ~counters};
    Search(own, other, root, 0);
    // A mark never hurts its owner: if passing is safe, so is every move.
    if ((unrefuted_ & PassOf(attacker)) != 0) return moves;
    SearchEach(counters, own, other, root, 0);
    return unrefuted_;
  }

  // After a successful Find.
  const Sequence& found() const { return found_; }

 private:
  static constexpr int kMostSteps = 1000;

  using Kernel = FastestKernel;
  using Marks = Kernel::Marks;

  struct Node {
    Bitboard threats;
    Bitboard forks;
    Bitboard block;
    Bitboard defences;           // Those that have not upset the play.
    Bitboard fresh = kAllCells;  // Threats that are newly possible.
    Bitboard failed = 0;         // Threats that have been tried.
  };

  // In a set of defences, one of the attacker's cells stands for a pass, since
  // no line of play can touch it.
  static Bitboard PassOf(Bitboard attacker) { return attacker & -attacker; }

  void Start(Bitboard defences, int max_length,
             std::vector<Sequence>* refutations) {
    refutations_ = refutations;
    unrefuted_ = defences;
    last_fork_ply_ = 2 * max_length - 4;
    steps_left_ = kMostSteps;
  }

  // Takes the defences that it refutes out of `unrefuted_`.
  void Search(const Marks& own, const Marks& other, const Node& node, int ply) {
    const Bitboard allowed = node.block != 0 ? node.block : kAllCells;
    if (const Bitboard forks = node.forks & allowed; forks != 0) {
      Bitboard spoilers = node.defences;
      for (const Cell fork : CellsOf(forks)) {
        const Bitboard wins = Kernel::GainsAt(fork, own, other).wins;
        found_.EndWithFork(ply, fork, wins);
        if (refutations_ != nullptr && (spoilers & ~(Bit(fork) | wins)) != 0)
          refutations_->push_back(found_);
        spoilers &= Bit(fork) | wins;
        if (spoilers == 0) break;
      }
      unrefuted_ &= spoilers | ~node.defences;
      return SearchEach(spoilers, own, other, node, ply);
    }
    const Bitboard fresh = node.fresh | node.block;
    const Bitboard moves = node.threats & allowed & (fresh | ~node.failed);
    if (moves == 0 || ply >= last_fork_ply_ || --steps_left_ < 0) return;
    // A move's reach is the block that it forces, and the cells where it opens
    // new threats. Moves that lead to a fork are tried first, and those with no
    // follow-up last.
    std::array<Bitboard, kCellCount> reach_of;
    Bitboard forking = 0;
    Bitboard with_follow_up = 0;
    for (const Cell move : CellsOf(moves)) {
      const Bitboard reach = reach_of[move] = Kernel::ReachAt(move, own, other);
      forking |= Bitboard{HasSeveral(reach & node.threats)} << move;
      with_follow_up |= Bitboard{HasSeveral(reach)} << move;
    }
    Bitboard no_follow_up = moves & fresh & ~with_follow_up;
    if (node.block == 0)
      no_follow_up =
          WithPartners(no_follow_up, moves & ~with_follow_up, own, other);
    if (ply + 2 == last_fork_ply_ && node.forks == 0)
      with_follow_up = no_follow_up = 0;
    Node rest = node;
    for (const Bitboard group :
         {forking, with_follow_up & ~forking, no_follow_up}) {
      for (const Cell move : CellsOf(group)) {
        const Bitboard reach = reach_of[move];
        Threaten(move,
                 Contains(forking, move)
                     ? Kernel::GainsAt(move, own, other)
                     : Gains{reach & node.threats, reach & ~node.threats},
                 own, other, rest, ply);
        rest.defences &= unrefuted_;
        if (rest.defences == 0 || steps_left_ < 0) return;
      }
    }
  }

  // Plays `move` and the block, and searches on. Adds it to the failed moves.
  [[gnu::always_inline]] void Threaten(Cell move, const Gains& gains,
                                       const Marks& own, const Marks& other,
                                       Node& node, int ply) {
    const Bitboard defences = node.defences & ~(Bit(move) | gains.wins);
    if (defences == 0) return;
    const Cell reply = First(gains.wins);
    const Marks next_own = Kernel::With(own, move);
    const Marks next_other = Kernel::With(other, reply);
    const Gains counter = Kernel::GainsAt(reply, other, next_own);
    if (HasSeveral(counter.wins)) return;
    const Threats all = ThreatsAfter<Kernel>({0, node.threats, node.forks},
                                             move, gains, next_own, next_other);
    const Node next{
        all.threats,
        all.forks,
        counter.wins,
        defences & ~(counter.wins | counter.threats),
        gains.threats | ((counter.wins | node.block) != 0 ? node.fresh : 0),
        node.failed};
    found_.cells[ply] = static_cast<uint8_t>(move);
    found_.cells[ply + 1] = static_cast<uint8_t>(reply);
    if (next.defences != 0) Search(next_own, next_other, next, ply + 2);
    if ((counter.threats & all.threats) != 0) {
      SearchEach(defences & counter.threats & ~counter.wins, next_own,
                 next_other, next, ply + 2);
    }
    node.failed |= Bit(move);
  }

  // For defences that change the play: each is put on the board.
  void SearchEach(Bitboard defences, const Marks& own, const Marks& other,
                  const Node& node, int ply) {
    for (const Cell defence : CellsOf(defences)) {
      const Bitboard block =
          node.block | Kernel::GainsAt(defence, other, own).wins;
      if (HasSeveral(block) || (block & ~node.threats) != 0) continue;
      const Marks marked = Kernel::With(other, defence);
      const Threats ours = Contains(node.threats, defence)
                               ? Kernel::Survey(own, marked)
                               : Threats{0, node.threats, node.forks};
      Search(own, marked,
             {ours.threats, ours.forks, block, Bit(defence), node.fresh,
              node.failed},
             ply);
    }
  }

  // Those of `moves` that share an empty line with one of `partners` that is
  // not tried before them.
  static Bitboard WithPartners(Bitboard moves, Bitboard partners,
                               const Marks& own, const Marks& other) {
    Bitboard kept = 0;
    for (const Cell move : CellsOf(moves)) {
      partners &= ~Bit(move);
      kept |= Bitboard{(Kernel::EmptyLinesAt(move, own, other) & partners) != 0}
              << move;
    }
    return kept;
  }

  Sequence found_{};
  std::vector<Sequence>* refutations_ = nullptr;
  Bitboard unrefuted_ = 0;  // The defences that are not yet refuted.
  int steps_left_ = 0;
  int last_fork_ply_ = 0;
};

QUBIC_HOT_END
