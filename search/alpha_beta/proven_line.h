// The line of a win or loss whose length is proven. Searches prove lengths
// with narrow windows and from the table, and neither leaves a line behind.
#ifndef QUBIC_SEARCH_ALPHA_BETA_PROVEN_LINE_H_
#define QUBIC_SEARCH_ALPHA_BETA_PROVEN_LINE_H_

#include "engine/position.h"
#include "search/alpha_beta/root_moves.h"
#include "search/alpha_beta/score_table.h"
#include "search/budget.h"

namespace qubic {

// Carries move.pv on to the end of the game, as far as forced sequences and
// the table tell how and the budget's time lasts. The winner makes only moves
// that keep within move.plies; without that length, nothing is added.
void ExtendProvenLine(const Position& root, const ScoreTable& table,
                      const Budget& budget, RootMove& move);

}  // namespace qubic

#endif  // QUBIC_SEARCH_ALPHA_BETA_PROVEN_LINE_H_
