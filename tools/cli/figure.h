// A position and what was found in it, as an SVG picture.
#pragma once

#include <string>
#include <vector>

#include "engine/game.h"
#include "search/distance.h"
#include "search/value.h"

namespace qubic::cli {

struct ValuedMove {
  Cell cell;
  ValueRange value;
  Distance distance;
};

struct Figure {
  // Its moves are numbered, and the lines complete at its end are drawn.
  Game game = {};
  // A heading, and then any notes: a short line each, without < or &.
  std::vector<std::string> caption = {};
  Bitboard stars = 0;
  std::vector<Bitboard> lines = {};  // Those that explain the stars.
  Bitboard highlighted = 0;
  std::vector<ValuedMove> values = {};  // From the game's end.
};

// The legal `moves` from `start`.
Figure LineFigure(const Position& start, const std::vector<Cell>& moves,
                  std::vector<std::string> caption);

// The answers to a question of engine/queries.h, and their lines.
enum class StarQuery { kWin, kBlock, kForce };
Figure StarFigure(const Position& position, StarQuery query);

// With a heading for the values, which the caller adds.
Figure ValueFigure(const Position& position);

// A whole file, in ASCII. It has no style sheet and no ids, so any number of
// figures can be pasted into one page.
std::string ToSvg(const Figure& figure);

}  // namespace qubic::cli
