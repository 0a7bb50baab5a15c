// The order in which the alpha-beta search tries moves.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "engine/cell.h"
#include "search/alpha_beta/evaluation.h"
#include "search/support/cpu_path.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

// How often one side's move to each cell has caused a cut-off lately.
class History {
 public:
  int Bonus(Cell move) const { return counts_[move] / 8; }

  void RecordCutoff(Cell move, Bitboard tried_before, int depth) {
    const int amount = std::min(8 * depth * depth, kLimit / 4);
    Add(counts_[move], amount);
    for (const Cell cell : CellsOf(tried_before)) Add(counts_[cell], -amount);
  }

 private:
  static constexpr int kLimit = 1024;

  // Decays in step with the amount, which keeps a count within kLimit.
  static void Add(int& count, int amount) {
    count += amount - count * std::abs(amount) / kLimit;
  }

  std::array<int, kCellCount> counts_{};
};

// The table's move, then the rest by urgency and history.
class MovePicker {
 public:
  MovePicker(const Stars& own, const Stars& other, const History& history,
             Cell hint)
      : own_(own),
        other_(other),
        history_(history),
        left_(LiveCells(own, other)),
        hint_(hint) {}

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
      const Evaluation evaluation(own_, other_);
      keys_.fill(kTaken);
      for (const Cell move : CellsOf(left_)) {
        const int urgency =
            (evaluation.Urgency(move) + history_.Bonus(move)) / 2;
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

  const Stars& own_;
  const Stars& other_;
  const History& history_;
  Bitboard left_;
  Cell hint_;
  bool keyed_ = false;
  // 64 * urgency + cell, in 16 bits so that the maximum takes few instructions.
  std::array<int16_t, kCellCount> keys_;
};

QUBIC_HOT_END
