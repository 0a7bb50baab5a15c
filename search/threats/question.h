// The yes-or-no questions that the solver works on.
#pragma once

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/threats/stars.h"

namespace qubic {

// A horizon limits the attacker's moves. No game gives one side more moves than
// this, so it stands for no limit.
inline constexpr int kNoHorizon = kCellCount / 2;

constexpr int HorizonAfterMove(int horizon, bool attacking) {
  return attacking && horizon != kNoHorizon ? horizon - 1 : horizon;
}

// The attacker's goal is to win within `horizon` more moves of his own, and the
// defender's is to hold: not to lose by then. The question is whether the mover
// reaches his goal. With the attacker to move this is an OR node, and otherwise
// an AND node.
struct Question {
  Bitboard own = 0;
  Bitboard other = 0;
  bool attacking = true;
  int horizon = kNoHorizon;

  bool bounded() const { return horizon != kNoHorizon; }
  Question After(Cell move) const {
    return {other, own | Bit(move), !attacking,
            HorizonAfterMove(horizon, attacking)};
  }
  bool operator==(const Question&) const = default;
};

}  // namespace qubic

QUBIC_HOT_BEGIN

// A question, with its stars.
struct ProofNode {
  Stars own;
  Stars other;
  bool attacking;
  int horizon = kNoHorizon;

  static ProofNode Of(const Question& question) {
    return {Stars::Of(question.own), Stars::Of(question.other),
            question.attacking, question.horizon};
  }
  ProofNode After(Cell move) const {
    return {other, own.With(move), !attacking,
            HorizonAfterMove(horizon, attacking)};
  }
  Question question() const {
    return {own.marks, other.marks, attacking, horizon};
  }
  bool bounded() const { return horizon != kNoHorizon; }
  const Stars& attacker() const { return attacking ? own : other; }
  const Stars& defender() const { return attacking ? other : own; }
  // The empty cells that are worth a move, when neither side has a threat.
  //
  // A cell on just one live line is no better than another cell of that line.
  // If the line has only such cells, either side can answer one with another,
  // so it is as good as dead. That takes a move, which a horizon would count.
  Bitboard useful_cells() const {
    const Bitboard crossing = LiveLines(own, other).LessOne().Cells() & empty();
    return bounded() || crossing == 0 ? LiveCells(own, other) : crossing;
  }
  Bitboard empty() const { return ~(own.marks | other.marks); }
};

QUBIC_HOT_END
