// The rules again, on a plain 4x4x4 array, sharing no logic with engine/.
#pragma once

#include <array>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"

namespace qubic::test {

struct Point {
  int layer;
  int row;
  int column;

  Cell cell() const { return 16 * layer + 4 * row + column; }
};
using NaiveLine = std::array<Point, 4>;

// Found by walking from every cell in every direction.
const std::vector<NaiveLine>& NaiveLines();

class NaiveBoard {
 public:
  explicit NaiveBoard(const Position& position);

  char At(Point point) const {
    return cells_[point.layer][point.row][point.column];
  }
  char mover() const { return mover_; }
  char opponent() const { return mover_ == 'X' ? 'O' : 'X'; }
  std::vector<Point> EmptyPoints() const;
  NaiveBoard After(Point move) const;
  bool HasLine(char mark) const;
  bool Finished() const;

  // The three queries, word for word.
  Bitboard Wins() const;
  Bitboard Blocks() const;
  Bitboard Forces() const;

  // 1, 0 or -1 for the mover, by alpha-beta that knows only that a win at once
  // is taken and a threat is blocked. Quick up to about 12 empty cells.
  int Minimax(int alpha = -1, int beta = 1) const;

 private:
  std::vector<Point> Completions(char mark) const;

  char cells_[4][4][4];
  char mover_;
};

inline int Minimax(const Position& position) {
  return NaiveBoard(position).Minimax();
}

}  // namespace qubic::test
