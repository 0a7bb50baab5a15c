// Plain minimax for the solver's tests, quick up to about 20 empty cells.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/lines.h"
#include "engine/position.h"
#include "search/value.h"

namespace qubic::test {

// Knows only that a win is taken, a threat is blocked, and that an attacker
// with no line that he can fill in time cannot win. None of the solver's rules
// is in it.
class Exhaustive {
 public:
  // The defender's lines count only within `counter_cells`.
  static bool AttackerWins(Bitboard attacker, Bitboard defender,
                           bool attacker_moves,
                           Bitboard counter_cells = kAllCells) {
    return CompleteLine(attacker) != 0 ||
           Exhaustive(attacker, defender, counter_cells)
               .Wins(attacker, defender, attacker_moves);
  }

  // The same within so many of the attacker's moves.
  static bool WinsWithin(Bitboard attacker, Bitboard defender,
                         bool attacker_moves, int moves) {
    return Exhaustive(attacker, defender, kAllCells)
        .Wins(attacker, defender, attacker_moves, moves);
  }

  static Value ValueOf(const Position& position) {
    if (AttackerWins(position.own(), position.other(), true))
      return Value::kWin;
    return AttackerWins(position.other(), position.own(), false) ? Value::kLoss
                                                                 : Value::kDraw;
  }

 private:
  Exhaustive(Bitboard attacker, Bitboard defender, Bitboard counter_cells) {
    for (const Bitboard line : kLines) {
      if ((line & defender) == 0) attacker_lines_.push_back(line);
      if ((line & (attacker | ~counter_cells)) == 0)
        defender_lines_.push_back(line);
    }
  }

  // The cells that complete one of `lines` for `own`.
  static Bitboard LastCells(const std::vector<Bitboard>& lines, Bitboard own,
                            Bitboard other) {
    Bitboard cells = 0;
    for (const Bitboard line : lines) {
      const Bitboard missing = line & ~own;
      if ((missing & (missing - 1)) == 0) cells |= missing;
    }
    return cells & ~other;
  }

  bool Wins(Bitboard attacker, Bitboard defender, bool attacker_moves,
            int horizon = kCellCount) {
    if (horizon <= 0) return false;
    const Bitboard attacker_wins =
        LastCells(attacker_lines_, attacker, defender);
    if (attacker_moves && (attacker_wins != 0 || horizon == 1))
      return attacker_wins != 0;
    const Bitboard defender_wins =
        LastCells(defender_lines_, defender, attacker);
    if (!attacker_moves && defender_wins != 0) return false;
    const std::pair key(attacker, defender);
    if (const auto known = known_.find(key); known != known_.end())
      return known->second;
    std::array<int, kCellCount> urgency{};
    bool open = false;
    for (const Bitboard line : attacker_lines_) {
      if ((line & defender) != 0) continue;
      const int marks = Count(line & attacker);
      open = open || kSide - marks <= horizon;
      for (const Cell cell : CellsOf(line & ~attacker))
        urgency[cell] += 1 << marks;
    }
    if (!open) return false;
    const Bitboard blocks = attacker_moves ? defender_wins : attacker_wins;
    for (Bitboard moves = blocks != 0 ? blocks : ~(attacker | defender);
         moves != 0;) {
      Cell move = First(moves);
      for (const Cell rival : CellsOf(moves))
        move = urgency[rival] > urgency[move] ? rival : move;
      moves &= ~Bit(move);
      if (attacker_moves
              ? Wins(attacker | Bit(move), defender, false, horizon - 1)
              : !Wins(attacker, defender | Bit(move), true, horizon)) {
        return known_[key] = attacker_moves;
      }
    }
    return known_[key] = !attacker_moves;
  }

  // Those that are open at the start, which late in a game are few.
  std::vector<Bitboard> attacker_lines_;
  std::vector<Bitboard> defender_lines_;
  absl::flat_hash_map<std::pair<Bitboard, Bitboard>, bool> known_;
};

}  // namespace qubic::test
