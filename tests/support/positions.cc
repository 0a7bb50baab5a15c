#include "tests/support/positions.h"

#include <ostream>
#include <stdexcept>
#include <string>

#include "engine/diagnostic.h"
#include "engine/formats/words.h"
#include "engine/lines.h"
#include "engine/notation.h"

namespace qubic {

void PrintTo(const Position& position, std::ostream* out) {
  *out << ToNotation(position);
}

namespace test {
namespace {

void Require(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(ErrorText(status));
}

// Plays moves that make no line, and starts again at a dead end. If `quiet`,
// it blocks every threat, and the last move makes none.
Position RandomPlay(Random& random, int marks, bool quiet) {
  Position position;
  while (true) {
    const Bitboard wins = CompletingCells(position.own(), position.other());
    const Bitboard blocks = CompletingCells(position.other(), position.own());
    const bool full = kCellCount - Count(position.empty()) == marks;
    if (full && (!quiet || (wins | blocks) == 0)) return position;
    const Bitboard moves =
        (quiet && blocks != 0 ? blocks : position.empty()) & ~wins;
    const bool stuck = full || moves == 0 || (quiet && HasSeveral(blocks));
    position = stuck ? Position() : position.After(AnyOf(moves, random));
  }
}

}  // namespace

Position Fen(std::string_view notation) {
  const absl::StatusOr<Position> position = ParseNotation(notation);
  Require(position.status());
  return *position;
}

Bitboard Cells(std::string_view names) {
  Bitboard cells = 0;
  for (const std::string_view name : Words(names)) {
    const absl::StatusOr<Cell> cell = ParseMove(name);
    Require(cell.status());
    cells |= Bit(*cell);
  }
  return cells;
}

Position Played(std::string_view moves) {
  Game game;
  for (const std::string_view move : Words(moves)) Require(game.Play(move));
  return game.position();
}

Position RandomPosition(Random& random, int marks) {
  return RandomPlay(random, marks, /*quiet=*/false);
}

Position RandomQuietPosition(Random& random, int marks) {
  return RandomPlay(random, marks, /*quiet=*/true);
}

Position RandomBoard(Random& random) {
  Bitboard marks[2] = {0, 0};
  for (auto left = random() % (kCellCount + 1); left > 0; --left) {
    const Cell cell = AnyOf(~(marks[0] | marks[1]), random);
    marks[random() % 2] |= Bit(cell);
  }
  return {marks[0], marks[1], random() % 2 == 0 ? Player::kX : Player::kO};
}

Game RandomGame(Random& random) {
  Game game;
  while (!game.position().finished()) {
    Require(game.Play(AnyOf(game.position().empty(), random)));
  }
  return game;
}

}  // namespace test
}  // namespace qubic
