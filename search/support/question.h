// The yes-or-no questions that the solver works on.
#ifndef QUBIC_SEARCH_SUPPORT_QUESTION_H_
#define QUBIC_SEARCH_SUPPORT_QUESTION_H_

#include "engine/cell.h"

namespace qubic {

// No game has more moves of one side, so this horizon is none.
inline constexpr int kNoHorizon = kCellCount / 2;

constexpr int HorizonAfterMove(int horizon, bool attacking) {
  return attacking && horizon != kNoHorizon ? horizon - 1 : horizon;
}

// The attacker's goal is to win within `horizon` more moves of his own, and the
// defender's is to hold: not to lose by then. Does the mover reach his?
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

#endif  // QUBIC_SEARCH_SUPPORT_QUESTION_H_
