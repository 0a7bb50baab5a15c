// Which moves of a question fail to a run of threats.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"
#include "search/threats/quick_finder.h"
#include "search/threats/stall_finder.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

// A run is a forced sequence or a stall (stall_finder.h). The attacker's
// sequences count only if they end within the horizon. The defender's count at
// any length.
class MoveFilter {
 public:
  // The first move of a forced sequence that reaches the mover's goal, or
  // kNoCell. It never misses a win at once or a working fork.
  Cell SequenceStart(const ProofNode& node) {
    return sequences_.Find(node.own, node.other,
                           node.attacking ? node.horizon : kAnyLength)
               ? Cell{sequences_.found().cells[0]}
               : kNoCell;
  }

  // The first move of a run that reaches the mover's goal, or kNoCell. The
  // horizon is 4 or more, so that a stall has a threat to begin with.
  Cell RunStart(const ProofNode& node) {
    const bool may_stall = node.bounded() && !node.attacking;
    if (may_stall && stalls_.Find(node.other, node.own, node.horizon))
      return stalls_.found().cells[0];
    return may_stall && node.horizon < kHorizonForStallsAlone
               ? kNoCell
               : SequenceStart(node);
  }

  // The moves worth searching: the safe ones among the `live` cells, or against
  // a threat its `block`, if that is safe. The mover has no win at once. Each
  // other move fails to one of the runs added to `refutations`.
  Bitboard Candidates(const ProofNode& node, Bitboard live, Bitboard block,
                      std::vector<Sequence>* refutations = nullptr) {
    if (HasSeveral(block)) return 0;
    if (block != 0) {
      Bitboard none = 0;
      const Sequence* run = Refutation(node, node.own.With(First(block)), none);
      if (run != nullptr && refutations != nullptr)
        refutations->push_back(*run);
      return run != nullptr ? 0 : block;
    }
    const bool stalls_first = MayBeStalled(node, kHorizonForStallsFirst);
    if (stalls_first) live = MovesWithoutStall(node, live, refutations);
    if (live == 0 || MayBeStalled(node, kHorizonForStallsAlone)) return live;
    live = sequences_.SafeMoves(node.other, node.own, live,
                                OpponentsHorizon(node), refutations);
    return live != 0 && !stalls_first && MayBeStalled(node)
               ? MovesWithoutStall(node, live, refutations)
               : live;
  }

  // The opponent's run once the mover's marks are `own`, or null. Takes out of
  // `rest` the moves that it refutes as well.
  const Sequence* Refutation(const ProofNode& node, const Stars& own,
                             Bitboard& rest) {
    if (MayBeStalled(node) && FindStall(node, own, rest))
      return &stalls_.found();
    if (MayBeStalled(node, kHorizonForStallsAlone) ||
        !sequences_.Find(node.other, own, OpponentsHorizon(node))) {
      return nullptr;
    }
    if (rest != 0) rest &= SpoilingCells(sequences_.found(), node.other, own);
    return &sequences_.found();
  }

 private:
  // The nearer the horizon, the more of the defender's sequences are found as
  // stalls, which is cheaper.
  static constexpr int kHorizonForStallsFirst = 9;
  static constexpr int kHorizonForStallsAlone = 7;

  static bool MayBeStalled(const ProofNode& node,
                           int most_horizon = kNoHorizon - 1) {
    return node.attacking && node.horizon <= most_horizon;
  }
  static int OpponentsHorizon(const ProofNode& node) {
    return node.attacking ? kAnyLength : node.horizon;
  }

  bool FindStall(const ProofNode& node, const Stars& own, Bitboard& rest) {
    if (!stalls_.Find(own, node.other, std::max(node.horizon - 1, 1)))
      return false;
    rest &= stalls_.spoiling_cells();
    return true;
  }

  Bitboard MovesWithoutStall(const ProofNode& node, Bitboard moves,
                             std::vector<Sequence>* refutations) {
    const auto stalled = [&](const Stars& own) {
      if (!FindStall(node, own, moves)) return false;
      if (refutations != nullptr) refutations->push_back(stalls_.found());
      return true;
    };
    // A mark never hurts its owner: if passing is safe, so is every move.
    if (!stalled(node.own)) return moves;
    Bitboard safe = 0;
    while (moves != 0) {
      const Cell move = First(moves);
      moves &= ~Bit(move);
      if (!stalled(node.own.With(move))) safe |= Bit(move);
    }
    return safe;
  }

  QuickFinder sequences_;
  StallFinder stalls_;
};

QUBIC_HOT_END
