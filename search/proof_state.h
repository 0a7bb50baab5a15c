// The yes-or-no questions that the solver works on, and its answers.
#ifndef QUBIC_SEARCH_PROOF_STATE_H_
#define QUBIC_SEARCH_PROOF_STATE_H_

#include <cstdint>
#include <limits>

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

// What a proof that the defender holds relies on. It stays valid when the
// attacker is given every empty cell outside `cells`, and when only those of
// the defender's lines count that lie within `counter_cells`.
struct HoldZone {
  Bitboard cells;
  Bitboard counter_cells;
};

inline constexpr float kNever = std::numeric_limits<float>::infinity();

// Proof numbers: the expected work to show that the mover succeeds, or fails.
struct Costs {
  float success;
  float failure;
};

enum class Answer : uint8_t { kOpen, kSuccess, kFailure };

struct ProofState {
  struct Progress {
    Costs costs;
    Bitboard safe_moves;  // 0 until the node has been expanded.
  };

  union {
    Progress open;  // While the answer is open.
    HoldZone zone;  // When the answer is that the defender holds.
  };
  // The nodes spent while open; once answered, the size of the proof as a tree.
  float effort;
  int16_t move;  // The move that succeeds, or else the most promising one.
  Answer answer;
  bool attacking;  // Completes the table's key.

  static ProofState Unexpanded() {
    ProofState state{};
    state.open = {{1, 1}, 0};
    state.move = kNoCell;
    return state;
  }

  Costs costs() const {
    if (answer == Answer::kOpen) return open.costs;
    return answer == Answer::kSuccess ? Costs{0, kNever} : Costs{kNever, 0};
  }
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_PROOF_STATE_H_
