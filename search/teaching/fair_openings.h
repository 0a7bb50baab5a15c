// Beginnings of a game that neither side wins, against best play.
#pragma once

#include <vector>

#include "engine/game.h"

namespace qubic {

// A game for each position that the opening table has as a draw after three
// moves, which is the earliest. No two are the same under symmetry.
std::vector<Game> FairOpenings();

}  // namespace qubic
