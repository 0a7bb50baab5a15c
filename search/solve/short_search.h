// Plain depth-first search, for questions whose horizon is so near that the
// table and the guide would cost more than they save.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/move_filter.h"
#include "search/threats/question.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

class ShortSearch {
 public:
  static constexpr int kMostHorizon = 4;

  explicit ShortSearch(MoveFilter& filter) : filter_(filter) {}

  // A move that reaches the mover's goal, or nothing if he fails; kNoCell if he
  // succeeds whatever he plays. The caller has made sure that `filter` finds no
  // forced sequence for him.
  std::optional<Cell> Solve(const ProofNode& node) {
    steps_ = 0;
    return Search(node);
  }
  int steps() const { return steps_; }

 private:
  std::optional<Cell> Search(const ProofNode& node) {
    ++steps_;
    // The filter has ruled out a fork, and StallFinder says why one two-mark
    // line is too little to win in three moves.
    if (node.attacking && (node.horizon <= 2 ||
                           (node.horizon == 3 &&
                            Count(ThreatCells(node.own, node.other)) <= 2))) {
      return std::nullopt;
    }
    if (node.horizon == 0) return kNoCell;
    const Bitboard block = WinningCells(node.other, node.own);
    if (HasSeveral(block)) return std::nullopt;
    Bitboard moves = block != 0 ? block : LiveCells(node.own, node.other);
    if (moves == 0 && !node.attacking) return kNoCell;
    const bool risky =
        block != 0 || filter_.Refutation(node, node.own, moves) != nullptr;
    while (moves != 0) {
      const Cell move =
          node.attacking ? First(moves) : BestDefence(node, moves);
      moves &= ~Bit(move);
      if (risky &&
          filter_.Refutation(node, node.own.With(move), moves) != nullptr)
        continue;
      if (!Search(node.After(move))) return move;
    }
    return std::nullopt;
  }

  // Prefers a move that blocks the attacker's lines, and makes two-mark lines
  // to stall with.
  static Cell BestDefence(const ProofNode& node, Bitboard moves) {
    const Plane his_twos = TwoMarkLines(node.other, node.own);
    const Plane ones =
        OneMarkLines(node.other, node.own) | OneMarkLines(node.own, node.other);
    const Bitboard on_twos = moves & his_twos.Cells();
    Cell best = kNoCell;
    int best_score = -1;
    for (const Cell move : CellsOf(on_twos != 0 ? on_twos : moves)) {
      const int score = 3 * Count(his_twos[move]) + Count(ones[move]);
      if (score > best_score) best = move;
      best_score = std::max(best_score, score);
    }
    return best;
  }

  MoveFilter& filter_;
  int steps_ = 0;
};

QUBIC_HOT_END
