// The move filter: most moves lose to a forced sequence.
#ifndef QUBIC_SEARCH_THREATS_SAFE_MOVES_H_
#define QUBIC_SEARCH_THREATS_SAFE_MOVES_H_

#include <vector>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/sequence_finder.h"

QUBIC_HOT_BEGIN

// Those of `moves` after which `finder` sees no forced sequence. The mover
// has no win at once. Meaningless if the finder is aborted afterwards.
// Each move left out loses to one of the sequences added to `refutations`.
template <typename Finder>
Bitboard SafeMoves(const Side& own, const Side& other, Bitboard moves,
                   Finder& finder,
                   std::vector<Sequence>* refutations = nullptr) {
  // A mark never hurts its owner: if passing is safe, so is every move. And a
  // sequence that survives one more mark also works with just that mark.
  const auto refuted = [&](const Side& defender) {
    if (!finder.Find(other.marks, defender.marks)) return false;
    moves &= SpoilingCells(finder.found(), other, defender);
    if (refutations != nullptr) refutations->push_back(finder.found());
    return true;
  };
  if (!refuted(own)) return moves;
  Bitboard safe = 0;
  while (moves != 0) {
    const Cell move = First(moves);
    moves &= ~Bit(move);
    if (!refuted(own.With(move))) safe |= Bit(move);
  }
  return safe;
}

// The moves worth searching: the safe ones among the `live` cells, or against a
// threat its `block`, if that is safe.
template <typename Finder>
Bitboard CandidateMoves(const Side& own, const Side& other, Bitboard live,
                        Bitboard block, Finder& finder) {
  if (block == 0) return SafeMoves(own, other, live, finder);
  return HasSeveral(block) || finder.Find(other.marks, own.marks | block)
             ? 0
             : block;
}

QUBIC_HOT_END

#endif  // QUBIC_SEARCH_THREATS_SAFE_MOVES_H_
