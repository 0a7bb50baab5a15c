// The order in which the alpha-beta search tries moves.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "engine/cell.h"
#include "search/alpha_beta/evaluated_board.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

// How often each side's move to each cell has caused a cut-off lately.
class History {
 public:
  int Bonus(int side, Cell move) const { return counts_[side][move] / 8; }

  void RecordCutoff(int side, Cell move, Bitboard tried_before, int depth) {
    const int amount = std::min(8 * depth * depth, kLimit / 4);
    Add(counts_[side][move], amount);
    for (const Cell cell : CellsOf(tried_before)) {
      Add(counts_[side][cell], -amount);
    }
  }

 private:
  static constexpr int kLimit = 1024;

  // Decays in step with the amount, which keeps a count within kLimit.
  static void Add(int& count, int amount) {
    count += amount - count * std::abs(amount) / kLimit;
  }

  std::array<std::array<int, kCellCount>, 2> counts_{};
};

// The table's move, then the rest by urgency and history.
class MovePicker {
 public:
  MovePicker(const EvaluatedBoard& board, const History& history,
             Bitboard moves, Cell hint)
      : board_(board), history_(history), left_(moves), hint_(hint) {}

  Bitboard left() const { return left_; }
  void KeepOnly(Bitboard moves) { left_ &= moves; }

  // There must be a move left.
  Cell Next() {
    const bool use_hint = hint_ != kNoCell && Contains(left_, hint_);
    const Cell move = use_hint ? hint_ : MostUrgent();
    left_ &= ~Bit(move);
    return move;
  }

 private:
  static constexpr int16_t kTaken = std::numeric_limits<int16_t>::min();
  static constexpr int kMostUrgency = 500;

  Cell MostUrgent() {
    // Not before it is needed, since the hint often ends the search.
    if (!keyed_) {
      keys_.fill(kTaken);
      for (const Cell move : CellsOf(left_)) {
        const int urgency =
            (board_.Urgency(move) + history_.Bonus(board_.turn(), move)) / 2;
        keys_[move] = static_cast<int16_t>(
            std::clamp(urgency, -kMostUrgency, kMostUrgency) * kCellCount +
            move);
      }
      keyed_ = true;
    }
    while (true) {
      int16_t best = kTaken;
      for (const int16_t key : keys_) best = key > best ? key : best;
      const Cell move = best & (kCellCount - 1);
      keys_[move] = kTaken;
      if (Contains(left_, move)) return move;
    }
  }

  const EvaluatedBoard& board_;
  const History& history_;
  Bitboard left_;
  Cell hint_;
  bool keyed_ = false;
  // 64 * urgency + cell, in 16 bits so that the maximum takes few instructions.
  std::array<int16_t, kCellCount> keys_;
};

QUBIC_HOT_END
