// What the solver knows about the moves of one node, and what follows from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/cell.h"
#include "search/solve/proof_state.h"
#include "search/solve/short_search.h"
#include "search/solve/successors.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"
#include "search/threats/stars.h"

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

// A step is a move and the blocks that it forces, one after another. The table
// holds only the positions where steps end, so the search sees that threats
// transpose before it plays them.
class Expansion {
 public:
  Expansion(const ProofNode& node, Bitboard moves)
      : node_(node),
        successors_(node),
        open_(moves & successors_.distinct_moves()) {
    // A step that passed over a symmetric position would hide its mirror
    // images.
    const Bitboard threats =
        Count(~node.empty()) > Successors::kMostSymmetricMarks
            ? open_ & ThreatCells(node.own, node.other)
            : 0;
    for (const Cell move : CellsOf(moves & ~threats))
      questions_[move] = successors_.QuestionAfter(move);
    for (const Cell move : CellsOf(threats))
      questions_[move] =
          AfterBlocks(node.question(), node.own, node.other, move);
  }

  Bitboard open() const { return open_; }
  bool answered() const { return success_.has_value() || open_ == 0; }

  // These are of the step that begins with `move`.
  const Question& QuestionAfter(Cell move) const { return questions_[move]; }
  ProofNode NodeAfter(Cell move) const {
    const Question& next = questions_[move];
    if (successors_.symmetric()) return ProofNode::Of(next);
    return {(KeepsTurn(move) ? node_.own : node_.other).GrownTo(next.own),
            (KeepsTurn(move) ? node_.other : node_.own).GrownTo(next.other),
            next.attacking, next.horizon};
  }
  int BlocksAfter(Cell move) const {
    const Question& next = questions_[move];
    return Count(next.own | next.other) - Count(~node_.empty()) - 1;
  }
  bool KeepsTurn(Cell move) const {
    return questions_[move].attacking == node_.attacking;
  }
  // Turns the numbers of the step into those of the node after it, or back.
  ProofNumbers Across(Cell move, ProofNumbers costs) const {
    return KeepsTurn(move) ? costs : ProofNumbers{costs.failure, costs.success};
  }

  // Takes in the state of the question after `move`, which is open.
  void Learn(Cell move, const ProofState& next) {
    if (next.answer == Answer::kOpen) {
      numbers[move] = Across(move, next.open.costs);
    } else if ((next.answer == Answer::kSuccess) == KeepsTurn(move)) {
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
  // The short search makes its own blocks.
  static Question AfterBlocks(const Question& question, const Stars& own,
                              const Stars& other, Cell move) {
    const Bitboard block = GainsAt(move, own, other).wins;
    const Question next = question.After(move);
    if (Count(block) != 1 || next.horizon <= ShortSearch::kMostHorizon)
      return next;
    return GainsAt(First(block), other, own).wins == 0
               ? next.After(First(block))
               : AfterBlocks(next, other, own.With(move), First(block));
  }

  const ProofNode& node_;
  Successors successors_;
  Bitboard open_;
  union {
    std::array<Question, kCellCount> questions_;  // Not cleared, for speed.
  };
  std::optional<ProofState> success_;
  float failed_size_ = 1;
  float toughest_size_ = 0;
  Cell toughest_ = kNoCell;
};

QUBIC_HOT_END
