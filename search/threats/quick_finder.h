// A cheap, incomplete search for a forced sequence. What it finds is real, and
// what it misses the solver finds by ordinary search.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/stars.h"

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
  bool Find(const Stars& own, const Stars& other, int max_length = kAnyLength) {
    if (const Bitboard wins = WinningCells(own, other); wins != 0) {
      found_.cells[0] = static_cast<uint8_t>(First(wins));
      found_.plies = 1;
      return max_length >= 1;
    }
    const Bitboard threats = ThreatCells(own, other);
    const Bitboard block = WinningCells(other, own);
    if (threats == 0 || max_length < 2 || HasSeveral(block)) return false;
    Start(PassOf(own), max_length, nullptr);
    Search(own, other, {threats, ForkCells(own, other), block, unrefuted_}, 0);
    return unrefuted_ == 0;
  }

  // Those of the defender's `moves` after which it sees no sequence. Each other
  // move loses to one of those added to `refutations`. Neither side has a win
  // at once.
  Bitboard SafeMoves(const Stars& own, const Stars& other, Bitboard moves,
                     int max_length = kAnyLength,
                     std::vector<Sequence>* refutations = nullptr) {
    const Bitboard threats = ThreatCells(own, other);
    if (threats == 0 || max_length < 2) return moves;
    const Bitboard counters = moves & ThreatCells(other, own);
    Start(moves | PassOf(own), max_length, refutations);
    const Node root{threats, ForkCells(own, other), 0, unrefuted_ & ~counters};
    Search(own, other, root, 0);
    // A mark never hurts its owner: if passing is safe, so is every move.
    if ((unrefuted_ & PassOf(own)) != 0) return moves;
    SearchEach(counters, own, other, root, 0);
    return unrefuted_;
  }

  // After a successful Find.
  const Sequence& found() const { return found_; }

 private:
  static constexpr int kMostSteps = 1000;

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
  static Bitboard PassOf(const Stars& own) { return own.marks & -own.marks; }

  void Start(Bitboard defences, int max_length,
             std::vector<Sequence>* refutations) {
    refutations_ = refutations;
    unrefuted_ = defences;
    last_fork_ply_ = 2 * max_length - 4;
    steps_left_ = kMostSteps;
  }

  // Takes the defences that it refutes out of `unrefuted_`.
  void Search(const Stars& own, const Stars& other, const Node& node, int ply) {
    const Bitboard allowed = node.block != 0 ? node.block : kAllCells;
    if (const Bitboard forks = node.forks & allowed; forks != 0) {
      Bitboard spoilers = node.defences;
      for (const Cell fork : CellsOf(forks)) {
        const Bitboard wins = GainsAt(fork, own, other).wins;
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
    // A move has a follow-up if it opens new threats. Moves that lead to a fork
    // are tried first, and those with no follow-up last.
    const Plane ones = OneMarkLines(own, other);
    const Bitboard with_follow_up = moves & ones.Cells();
    Bitboard forking = 0;
    for (const Cell move : CellsOf(with_follow_up)) {
      forking |= Bitboard{(kStarCells[move][ones[move]] & node.threats) != 0}
                 << move;
    }
    Bitboard left = moves;
    if (ply + 2 == last_fork_ply_ && node.forks == 0) {
      left = forking;
    } else if (node.block == 0) {
      left = with_follow_up |
             WithPartners(moves & ~with_follow_up, fresh, own, other);
    }
    for (Node rest = node; left != 0;) {
      // One loop for all three kinds is easier to predict than one for each.
      Bitboard next =
          (left & with_follow_up) != 0 ? left & with_follow_up : left;
      next = (next & forking) != 0 ? next & forking : next;
      const Cell move = First(next);
      left &= ~Bit(move);
      Threaten(move, own, other, rest, ply);
      rest.defences &= unrefuted_;
      if (rest.defences == 0 || steps_left_ < 0) return;
    }
  }

  // Plays `move` and the block, and searches on. Adds it to the failed moves.
  [[gnu::always_inline]] void Threaten(Cell move, const Stars& own,
                                       const Stars& other, Node& node,
                                       int ply) {
    const Gains gains = GainsAt(move, own, other);
    const Bitboard defences = node.defences & ~(Bit(move) | gains.wins);
    if (defences == 0) return;
    const Cell reply = First(gains.wins);
    const Stars next_own = own.With(move);
    const Stars next_other = other.With(reply);
    const Gains counter = GainsAt(reply, other, own);
    if (HasSeveral(counter.wins)) return;
    const Bitboard kept = node.threats & ~(Bit(move) | gains.wins);
    Bitboard threats = kept | gains.threats;
    Bitboard forks = kept & gains.threats;
    if (node.forks != 0) {
      // Where two-mark lines cross, the reply may have blocked several.
      threats = ThreatCells(next_own, next_other);
      forks = ForkCells(next_own, next_other);
    }
    const Node next{
        threats,
        forks,
        counter.wins,
        defences & ~(counter.wins | counter.threats),
        gains.threats | ((counter.wins | node.block) != 0 ? node.fresh : 0),
        node.failed};
    found_.cells[ply] = static_cast<uint8_t>(move);
    found_.cells[ply + 1] = static_cast<uint8_t>(reply);
    if (next.defences != 0) Search(next_own, next_other, next, ply + 2);
    if ((counter.threats & threats) != 0) {
      SearchEach(defences & counter.threats & ~counter.wins, next_own,
                 next_other, next, ply + 2);
    }
    node.failed |= Bit(move);
  }

  // For defences that change the play: each is put on the board.
  void SearchEach(Bitboard defences, const Stars& own, const Stars& other,
                  const Node& node, int ply) {
    for (const Cell defence : CellsOf(defences)) {
      const Bitboard block = node.block | GainsAt(defence, other, own).wins;
      if (HasSeveral(block) || (block & ~node.threats) != 0) continue;
      const Stars marked = other.With(defence);
      Search(own, marked,
             {ThreatCells(own, marked), ForkCells(own, marked), block,
              Bit(defence), node.fresh, node.failed},
             ply);
    }
  }

  // The `fresh` ones among `moves` that share an empty line with another of
  // them that is not tried before.
  static Bitboard WithPartners(Bitboard moves, Bitboard fresh, const Stars& own,
                               const Stars& other) {
    if (!HasSeveral(moves)) return 0;
    Bitboard kept = 0;
    for (const Cell move : CellsOf(moves & fresh)) {
      const unsigned empty_lines = 127 & ~(own.one[move] | other.one[move]);
      moves &= ~Bit(move);
      kept |= Bitboard{(kStarCells[move][empty_lines] & moves) != 0} << move;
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
