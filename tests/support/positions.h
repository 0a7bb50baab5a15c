// Positions for tests: written out, or seeded and the same on every platform.
#pragma once

#include <iosfwd>
#include <random>
#include <string_view>

#include "engine/cell.h"
#include "engine/game.h"
#include "engine/position.h"
#include "engine/random_choice.h"

namespace qubic {

// Lets GoogleTest show a position in one-line notation.
void PrintTo(const Position& position, std::ostream* out);

namespace test {

using Random = std::mt19937_64;

// From one-line notation. The test fails if that is malformed.
Position Fen(std::string_view notation);

// Cells("020 300").
Bitboard Cells(std::string_view names);

// After these moves from the empty board: Played("000 111").
Position Played(std::string_view moves);

// An unfinished position after `marks` (at most 56) alternating moves.
Position RandomPosition(Random& random, int marks);

// The same, but neither side has three in an open line.
Position RandomQuietPosition(Random& random, int marks);

// Any counts and either mover; it may have lines.
Position RandomBoard(Random& random);

// Random moves from the empty board to the end of the game.
Game RandomGame(Random& random);

// Too hard to be settled by any limit in the tests.
inline Position Unsettled() { return Played("001"); }

}  // namespace test
}  // namespace qubic
