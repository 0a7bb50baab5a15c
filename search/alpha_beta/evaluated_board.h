// A position with its evaluation, which each move updates.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "engine/position.h"
#include "search/alpha_beta/patterns.h"
#include "search/alpha_beta/weights.h"
#include "search/score.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"

QUBIC_HOT_BEGIN

// A cell's Reach for both sides, three bits a count, so that a line changes it
// by one addition. Side 0 is the mover of the position that was set up.
//
//   bits  11-9          8-6             5-3           2-0
//         side 1 pairs  side 1 singles  side 0 pairs  side 0 singles
using CellCode = uint16_t;
inline constexpr int kCellCodes = 1 << 12;

// For each code, its pattern's weight with side 0 and with side 1 to move.
using CodeWeights = std::array<std::array<int16_t, 2>, kCellCodes>;

constexpr CodeWeights ByCode(const PatternWeights& weights) {
  CodeWeights table{};
  for (int code = 0; code < kCellCodes; ++code) {
    const Reach zero{code & 7, code >> 3 & 7};
    const Reach one{code >> 6 & 7, code >> 9};
    table[code] = {weights.pattern[PatternOf(zero, one)],
                   weights.pattern[PatternOf(one, zero)]};
  }
  return table;
}
inline constexpr CodeWeights kValueByCode = ByCode(kValueWeights);
inline constexpr CodeWeights kUrgencyByCode = ByCode(kUrgencyWeights);

class EvaluatedBoard {
 public:
  EvaluatedBoard() = default;
  explicit EvaluatedBoard(const Position& position) {
    for (int side = 0; side < 2; ++side) {
      sums_[side] = kCellCount * kValueByCode[0][side];
    }
    for (const Cell cell : CellsOf(position.own())) Mark(0, cell);
    for (const Cell cell : CellsOf(position.other())) Mark(1, cell);
  }

  // 0 or 1, alternating.
  int turn() const { return turn_; }
  const Side& own() const { return sides_[turn_]; }
  const Side& other() const { return sides_[1 - turn_]; }
  Bitboard empty() const { return ~(sides_[0].marks | sides_[1].marks); }

  EvaluatedBoard After(Cell move) const {
    EvaluatedBoard next = *this;
    next.Mark(turn_, move);
    next.turn_ = 1 - turn_;
    return next;
  }

  // For the mover, when neither side threatens to win at once.
  int Value() const { return Total(sums_[turn_], blank_lines()); }

  // After(move).Value(), without building the board.
  int ValueAfter(Cell move) const {
    const int next = 1 - turn_;
    int sum = sums_[next] - kValueByCode[codes_[move]][next];
    ForEachChange(turn_, move, [&](Cell cell, int change) {
      sum += kValueByCode[codes_[cell] + change][next] -
             kValueByCode[codes_[cell]][next];
    });
    return Total(sum, blank_lines() & ~kLinesThrough[move]);
  }

  // How likely a move is to be best, in no particular unit.
  int Urgency(Cell move) const {
    return kUrgencyByCode[codes_[move]][turn_] +
           kUrgencyWeights.blank_line *
               CountLines(blank_lines() & kLinesThrough[move]);
  }

 private:
  LineSet blank_lines() const {
    return kAllLines & ~(sides_[0].one | sides_[1].one);
  }

  static int Total(int pattern_sum, LineSet blank) {
    return std::clamp(pattern_sum + kValueWeights.constant +
                          kValueWeights.blank_line * CountLines(blank),
                      -Score::kMaxEstimate, Score::kMaxEstimate);
  }

  // Calls `visit` with each other empty cell whose code a move alters, once
  // each, since the lines through the move meet nowhere else.
  template <typename Visitor>
  void ForEachChange(int side, Cell move, Visitor visit) const {
    // An open line's part in a code, by its marks.
    static constexpr std::array<int, kSide + 1> kPart = {0, 1, 8, 0, 0};
    const Side& mover = sides_[side];
    const Side& waiter = sides_[1 - side];
    const Bitboard cells = empty() & ~Bit(move);
    const int mover_unit = side == 0 ? 1 : 64;
    const int waiter_unit = side == 0 ? 64 : 1;
    ForEachLine(kLinesThrough[move] & ~(mover.one & waiter.one), [&](int line) {
      const int ours = Count(kLines[line] & mover.marks);
      const int theirs = Count(kLines[line] & waiter.marks);
      const int change = theirs == 0
                             ? mover_unit * (kPart[ours + 1] - kPart[ours])
                             : -waiter_unit * kPart[theirs];
      for (const Cell cell : CellsOf(kLines[line] & cells)) visit(cell, change);
    });
  }

  void Mark(int side, Cell move) {
    std::array<int, 2> sums = sums_;
    const auto tally = [&sums](int sign, CellCode code) {
      sums[0] += sign * kValueByCode[code][0];
      sums[1] += sign * kValueByCode[code][1];
    };
    tally(-1, codes_[move]);
    ForEachChange(side, move, [&](Cell cell, int change) {
      tally(-1, codes_[cell]);
      codes_[cell] = static_cast<CellCode>(codes_[cell] + change);
      tally(1, codes_[cell]);
    });
    sums_ = sums;
    sides_[side] = sides_[side].With(move);
  }

  std::array<Side, 2> sides_;
  std::array<CellCode, kCellCount> codes_{};  // Of the empty cells.
  std::array<int, 2> sums_{};  // Of their weights, with each side to move.
  int turn_ = 0;
};

QUBIC_HOT_END
