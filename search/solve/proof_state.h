// What the solver knows about one question.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/cell.h"
#include "search/proof_numbers.h"
#include "search/threats/question.h"

namespace qubic {

// What a proof that the defender holds relies on. It stays valid when the
// attacker is given every empty cell outside `cells`, and when only those of
// the defender's lines count that lie within `counter_cells`.
struct HoldZone {
  Bitboard cells;
  Bitboard counter_cells;
};

// The zone of a proof that may rely on anything.
inline constexpr HoldZone kWholeBoard = {kAllCells, kAllCells};

enum class Answer : uint8_t { kOpen, kSuccess, kFailure };

struct ProofState {
  struct Progress {
    ProofNumbers costs;
    Bitboard safe_moves;  // 0 until the node has been expanded.
  };

  union {
    Progress open;  // While the answer is open.
    // When the answer is that the defender holds. It is less than the whole
    // board only where a pairing or mere blocking holds at once.
    HoldZone zone;
  };
  // The nodes spent while open; once answered, the size of the proof as a tree.
  // A full bucket of the table drops the entry with the least.
  float effort;
  int8_t move;  // The cell that succeeds, or else the most promising one.
  Answer answer;
  bool attacking;  // These two complete the table's key.
  uint8_t horizon;

  static ProofState Unexpanded() {
    ProofState state{};
    state.open = {{1, 1}, 0};
    state.move = kNoCell;
    return state;
  }

  std::optional<bool> succeeds() const {
    if (answer == Answer::kOpen) return std::nullopt;
    return answer == Answer::kSuccess;
  }

  // Whether its answer is also that for another horizon. More time never hurts
  // the attacker.
  bool AnswersAt(int other_horizon) const {
    if (answer == Answer::kOpen) return false;
    const bool attacker_wins = (answer == Answer::kSuccess) == attacking;
    return attacker_wins ? horizon <= other_horizon : horizon >= other_horizon;
  }

  ProofNumbers costs() const {
    if (answer == Answer::kOpen) return open.costs;
    return answer == Answer::kSuccess ? ProofNumbers{0, kNever}
                                      : ProofNumbers{kNever, 0};
  }
};

}  // namespace qubic
