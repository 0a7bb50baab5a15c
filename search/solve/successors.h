// The positions after a node's moves, as the solver and the writer of
// certificates both name them.
#pragma once

#include "engine/cell.h"
#include "engine/position.h"
#include "engine/symmetry.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

// Finds the position after a move. Where a position is its own mirror image,
// equivalent moves count once and lead to one canonical form, which other move
// orders reach too.
class Successors {
 public:
  // Symmetry does not survive many marks, so looking for it would not pay.
  static constexpr int kMostSymmetricMarks = 8;

  explicit Successors(const ProofNode& node) : node_(node) {
    if (Count(~node.empty()) > kMostSymmetricMarks) return;
    const Position position(node.own.marks, node.other.marks, Player::kX);
    const Bitboard distinct = DistinctMoves(position);
    if (distinct != node.empty()) distinct_ = distinct;
  }

  bool symmetric() const { return distinct_ != kAllCells; }
  Bitboard distinct_moves() const { return distinct_; }

  Question QuestionAfter(Cell move) const {
    const Question next = node_.question().After(move);
    if (!symmetric()) return next;
    const Position image =
        Canonical({next.own, next.other, Player::kX}).position;
    return {image.own(), image.other(), next.attacking, next.horizon};
  }
  // What maps the board after `move` to that question.
  Symmetry SymmetryAfter(Cell move) const {
    if (!symmetric()) return 0;
    const Question next = node_.question().After(move);
    return Canonical({next.own, next.other, Player::kX}).symmetry;
  }
  ProofNode NodeAfter(Cell move) const {
    return symmetric() ? ProofNode::Of(QuestionAfter(move)) : node_.After(move);
  }

 private:
  const ProofNode& node_;
  Bitboard distinct_ = kAllCells;
};

QUBIC_HOT_END
