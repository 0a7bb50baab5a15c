#include "tests/support/naive.h"

#include <algorithm>

namespace qubic::test {
namespace {

Point PointOf(int number) { return {number / 16, number / 4 % 4, number % 4}; }

Bitboard SetOf(const std::vector<Point>& points) {
  Bitboard cells = 0;
  for (const Point point : points) cells |= Bit(point.cell());
  return cells;
}

std::vector<NaiveLine> FindLines() {
  const auto inside = [](int coordinate) {
    return coordinate >= 0 && coordinate < 4;
  };
  std::vector<NaiveLine> lines;
  for (int number = 0; number < 64; ++number) {
    // Of the 27 steps, those after (0, 0, 0) give each direction once.
    for (int step = 14; step < 27; ++step) {
      const Point from = PointOf(number);
      NaiveLine line;
      for (int i = 0; i < 4; ++i) {
        line[i] = {from.layer + i * (step / 9 - 1),
                   from.row + i * (step / 3 % 3 - 1),
                   from.column + i * (step % 3 - 1)};
      }
      if (inside(line[3].layer) && inside(line[3].row) &&
          inside(line[3].column)) {
        lines.push_back(line);
      }
    }
  }
  return lines;
}

}  // namespace

const std::vector<NaiveLine>& NaiveLines() {
  static const std::vector<NaiveLine> kNaiveLines = FindLines();
  return kNaiveLines;
}

NaiveBoard::NaiveBoard(const Position& position)
    : mover_(Letter(position.mover())) {
  for (int number = 0; number < 64; ++number) {
    const Point point = PointOf(number);
    char& cell = cells_[point.layer][point.row][point.column];
    cell = '-';
    if (Contains(position.marks(Player::kX), number)) cell = 'X';
    if (Contains(position.marks(Player::kO), number)) cell = 'O';
  }
}

std::vector<Point> NaiveBoard::EmptyPoints() const {
  std::vector<Point> points;
  for (int number = 0; number < 64; ++number) {
    if (At(PointOf(number)) == '-') points.push_back(PointOf(number));
  }
  return points;
}

NaiveBoard NaiveBoard::After(Point move) const {
  NaiveBoard next = *this;
  next.cells_[move.layer][move.row][move.column] = mover_;
  next.mover_ = opponent();
  return next;
}

bool NaiveBoard::HasLine(char mark) const {
  return std::any_of(NaiveLines().begin(), NaiveLines().end(),
                     [&](const NaiveLine& line) {
                       return At(line[0]) == mark && At(line[1]) == mark &&
                              At(line[2]) == mark && At(line[3]) == mark;
                     });
}

bool NaiveBoard::Finished() const {
  return HasLine('X') || HasLine('O') || EmptyPoints().empty();
}

std::vector<Point> NaiveBoard::Completions(char mark) const {
  std::vector<Point> points;
  for (const NaiveLine& line : NaiveLines()) {
    int marks = 0;
    for (const Point point : line) marks += At(point) == mark ? 1 : 0;
    if (marks != 3) continue;
    for (const Point point : line) {
      if (At(point) == '-') points.push_back(point);
    }
  }
  return points;
}

Bitboard NaiveBoard::Wins() const {
  return Finished() ? 0 : SetOf(Completions(mover_));
}

Bitboard NaiveBoard::Blocks() const {
  return Finished() ? 0 : SetOf(Completions(opponent()));
}

Bitboard NaiveBoard::Forces() const {
  if (Finished()) return 0;
  std::vector<Point> points;
  for (const Point move : EmptyPoints()) {
    const NaiveBoard next = After(move);
    if (!next.HasLine(mover_) && Count(SetOf(next.Completions(mover_))) >= 2) {
      points.push_back(move);
    }
  }
  return SetOf(points);
}

int NaiveBoard::Minimax(int alpha, int beta) const {
  if (HasLine(opponent())) return -1;
  if (HasLine(mover_) || !Completions(mover_).empty()) return 1;
  std::vector<Point> moves = Completions(opponent());
  if (moves.empty()) moves = EmptyPoints();
  if (moves.empty()) return 0;
  for (const Point move : moves) {
    alpha = std::max(alpha, -After(move).Minimax(-beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

}  // namespace qubic::test
