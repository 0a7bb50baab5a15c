#include "search/hot/guide_estimates.h"

#include "search/hot/guide.h"
#include "search/hot/move_costs.h"
#include "search/hot/path.h"

QUBIC_HOT_BEGIN

CostOfEachMove EstimateMoves(const GuideWeights& guide,
                             const Question& question, Bitboard safe_moves) {
  GuidePass pass{};
  pass.Run(guide, question, safe_moves);
  const MoveCosts estimates(pass, question.attacking);
  CostOfEachMove costs{};
  for (const Cell move : CellsOf(safe_moves)) costs[move] = estimates[move];
  return costs;
}

QUBIC_HOT_END
