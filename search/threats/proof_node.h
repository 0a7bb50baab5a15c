// A question, with its line sets.
#ifndef QUBIC_SEARCH_THREATS_PROOF_NODE_H_
#define QUBIC_SEARCH_THREATS_PROOF_NODE_H_

#include "engine/cell.h"
#include "search/support/cpu_path.h"
#include "search/support/question.h"
#include "search/threats/line_sets.h"

QUBIC_HOT_BEGIN

struct ProofNode {
  Side own;
  Side other;
  bool attacking;
  int horizon = kNoHorizon;

  static ProofNode Of(const Question& question) {
    return {Side::Of(question.own), Side::Of(question.other),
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
  const Side& attacker() const { return attacking ? own : other; }
  const Side& defender() const { return attacking ? other : own; }
  Bitboard empty() const { return ~(own.marks | other.marks); }
};

QUBIC_HOT_END

#endif  // QUBIC_SEARCH_THREATS_PROOF_NODE_H_
