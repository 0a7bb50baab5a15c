// Which moves of a question fail to a run of threats.
#ifndef QUBIC_SEARCH_THREATS_MOVE_FILTER_H_
#define QUBIC_SEARCH_THREATS_MOVE_FILTER_H_

#include <algorithm>
#include <vector>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/proof_node.h"
#include "search/threats/quick_finder.h"
#include "search/threats/safe_moves.h"
#include "search/threats/stall_finder.h"

QUBIC_HOT_BEGIN

// The attacker's sequences count only within the horizon. The defender's count
// at any length, and so do his threats that merely use the horizon up.
class MoveFilter {
 public:
  // The first move of a forced sequence that reaches the mover's goal, or
  // kNoCell. It never misses a win at once or a working fork.
  Cell SequenceStart(const Question& question) {
    return sequences_.Find(question.own, question.other,
                           question.attacking ? question.horizon : kAnyLength)
               ? Cell{sequences_.found().cells[0]}
               : kNoCell;
  }

  // The moves worth searching: the safe ones among the `live` cells, or against
  // a threat its `block`, if that is safe. The mover has no win at once. Each
  // other move fails to one of the runs added to `refutations`. Asking for
  // those takes a search for each move, which may see a little more or less.
  Bitboard Candidates(const ProofNode& node, Bitboard live, Bitboard block,
                      std::vector<Sequence>* refutations = nullptr) {
    if (block == 0 && !node.bounded() && refutations == nullptr) {
      return sequences_.SafeMoves(node.other.marks, node.own.marks, live);
    }
    const auto refutes = [&](const Side& own, Bitboard& rest) {
      const Sequence* run = Refutation(node, own, rest);
      if (run != nullptr && refutations != nullptr)
        refutations->push_back(*run);
      return run != nullptr;
    };
    if (block == 0) return UnrefutedMoves(node.own, live, refutes);
    Bitboard none = 0;
    return HasSeveral(block) || refutes(node.own.With(First(block)), none)
               ? 0
               : block;
  }

  // The opponent's run once the mover's marks are `own`, or null. Takes out of
  // `rest` the moves that it refutes as well.
  const Sequence* Refutation(const ProofNode& node, const Side& own,
                             Bitboard& rest) {
    if (node.attacking && node.bounded()) {
      if (stalls_.Find(own, node.other, std::max(node.horizon - 1, 1))) {
        rest &= stalls_.spoiling_cells();
        return &stalls_.found();
      }
      if (node.horizon <= kHorizonForStallsAlone) return nullptr;
    }
    if (!sequences_.Find(node.other.marks, own.marks,
                         node.attacking ? kAnyLength : node.horizon)) {
      return nullptr;
    }
    if (rest != 0) rest &= SpoilingCells(sequences_.found(), node.other, own);
    return &sequences_.found();
  }

 private:
  // Up to here, nearly every sequence of the defender is found as a stall.
  static constexpr int kHorizonForStallsAlone = 5;

  QuickFinder sequences_;
  StallFinder stalls_;
};

QUBIC_HOT_END

#endif  // QUBIC_SEARCH_THREATS_MOVE_FILTER_H_
