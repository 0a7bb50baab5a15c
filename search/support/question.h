// The yes-or-no questions that the solver works on.
#ifndef QUBIC_SEARCH_SUPPORT_QUESTION_H_
#define QUBIC_SEARCH_SUPPORT_QUESTION_H_

#include "engine/cell.h"

namespace qubic {

// The attacker's goal is to win, and the defender's is to hold: not to lose.
// Does the mover reach his?
struct Question {
  Bitboard own = 0;
  Bitboard other = 0;
  bool attacking = true;

  Question After(Cell move) const {
    return {other, own | Bit(move), !attacking};
  }
  bool operator==(const Question&) const = default;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_SUPPORT_QUESTION_H_
