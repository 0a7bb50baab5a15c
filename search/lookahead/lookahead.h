// Guesses the best move of an unsettled position, by searching where the guide
// sees the best chances. The solver searches where proofs look cheap, which
// says less about a move until it is proven. Nothing here is a proof.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/cell.h"
#include "search/analysis/root_moves.h"
#include "search/budget.h"
#include "search/support/cpu_path.h"

namespace qubic {

// Every call takes the same moves, with whatever has been proven about them by
// then. None of them wins at once. It holds at most 8 MB.
class Lookahead {
 public:
  virtual ~Lookahead() = default;

  // Forgets the last position.
  virtual void Begin() = 0;
  // The budget's nodes are further ones.
  virtual void Search(const RootMoves& root, const Budget& budget) = 0;
  // Whether its memory is full, or nothing uncertain is left to search.
  virtual bool finished() const = 0;
  // kNoCell if every move seems to lose by force, or before any search.
  virtual Cell Favourite(const RootMoves& root) const = 0;
  // Since Begin. Safe to read from another thread.
  virtual uint64_t nodes() const = 0;
};

QUBIC_DECLARE_HOT(std::unique_ptr<Lookahead> NewLookahead())

}  // namespace qubic
