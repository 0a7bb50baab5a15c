// What the solver knows about the moves of one node, and what follows from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/cell.h"
#include "search/solve/proof_state.h"
#include "search/solve/successors.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

inline ProofState Answered(Answer answer, Cell move, float size,
                           HoldZone zone = kWholeBoard) {
  ProofState state;
  state.zone = zone;
  state.effort = size;
  state.move = move;
  state.answer = answer;
  return state;
}

class Expansion {
 public:
  Expansion(const ProofNode& node, Bitboard moves)
      : successors_(node), open_(moves & successors_.distinct_moves()) {}

  const Successors& successors() const { return successors_; }
  Bitboard open() const { return open_; }
  bool answered() const { return success_.has_value() || open_ == 0; }

  // Takes in the state of the question after `move`, which is open.
  void Learn(Cell move, const ProofState& next) {
    if (next.answer == Answer::kOpen) {
      numbers[move] = {next.open.costs.failure, next.open.costs.success};
    } else if (next.answer == Answer::kFailure) {
      if (success_ && success_->effort <= next.effort + 1) return;
      success_ = Answered(Answer::kSuccess, move, next.effort + 1);
    } else {
      open_ &= ~Bit(move);
      failed_size_ += next.effort;
      if (next.effort > toughest_size_) {
        toughest_size_ = next.effort;
        toughest_ = move;
      }
    }
  }

  // Once answered.
  ProofState Conclusion() const {
    return success_.value_or(
        Answered(Answer::kFailure, toughest_, failed_size_));
  }

  // From the point of view of this node's mover.
  std::array<ProofNumbers, kCellCount> numbers;
  std::array<uint64_t, kCellCount> hashes;

 private:
  Successors successors_;
  Bitboard open_;
  std::optional<ProofState> success_;
  float failed_size_ = 1;
  float toughest_size_ = 0;
  Cell toughest_ = kNoCell;
};

QUBIC_HOT_END
