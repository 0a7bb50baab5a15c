// Weaker play, for people.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/search_report.h"

namespace qubic {

// The levels up to this one play as a person does. The rest, short of full
// strength, are the alpha-beta search without the solver.
inline constexpr int kTopCasualLevel = 6;

// How deep each of those searches: 1, 2 or 4 plies.
constexpr int SkillDepth(int level) {
  return 1 << (level - kTopCasualLevel - 1);
}

// The same position and seed always give the same numbers.
std::mt19937_64 RandomFor(const Position& position, uint64_t seed);

// The `allowed` moves of an unfinished game, as a casual player ranks them. He
// may have overlooked anything, so every score is an estimate.
std::vector<Variation> CasualOpinion(const Position& position, Bitboard allowed,
                                     int level, uint64_t seed,
                                     const Budget& budget);

}  // namespace qubic
