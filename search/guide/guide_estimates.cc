#include "search/guide/guide_estimates.h"

#include "search/guide/guide.h"
#include "search/guide/initial_numbers.h"

QUBIC_HOT_BEGIN

NumbersOfEachMove EstimateMoves(const GuideWeights& guide,
                                const Question& question, Bitboard safe_moves) {
  GuidePass pass{};
  pass.Run(guide, ProofNode::Of(question), safe_moves);
  const InitialNumbers estimates(pass, question.attacking);
  NumbersOfEachMove numbers{};
  for (const Cell move : CellsOf(safe_moves)) numbers[move] = estimates[move];
  return numbers;
}

QUBIC_HOT_END
