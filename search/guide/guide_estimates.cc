#include "search/guide/guide_estimates.h"

#include "search/guide/guide.h"
#include "search/guide/initial_numbers.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

NumbersOfEachMove EstimateMoves(const GuideWeights& guide,
                                const Question& question, Bitboard safe_moves) {
  GuidePass pass{};
  pass.Run(guide, question, safe_moves);
  const InitialNumbers estimates(pass, question.attacking);
  NumbersOfEachMove costs{};
  for (const Cell move : CellsOf(safe_moves)) costs[move] = estimates[move];
  return costs;
}

QUBIC_HOT_END
