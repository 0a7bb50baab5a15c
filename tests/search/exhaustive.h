// Plain minimax for the solver's tests, quick up to about 20 empty cells.
#ifndef QUBIC_TESTS_SEARCH_EXHAUSTIVE_H_
#define QUBIC_TESTS_SEARCH_EXHAUSTIVE_H_

#include <algorithm>
#include <array>
#include <utility>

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
           Exhaustive(counter_cells).Wins(attacker, defender, attacker_moves);
  }

  // The same within so many of the attacker's moves.
  static bool WinsWithin(Bitboard attacker, Bitboard defender,
                         bool attacker_moves, int moves) {
    return Exhaustive(kAllCells).Wins(attacker, defender, attacker_moves,
                                      moves);
  }

  static Value ValueOf(const Position& position) {
    if (AttackerWins(position.own(), position.other(), true))
      return Value::kWin;
    return AttackerWins(position.other(), position.own(), false) ? Value::kLoss
                                                                 : Value::kDraw;
  }

 private:
  explicit Exhaustive(Bitboard counter_cells) : counter_cells_(counter_cells) {}

  bool Wins(Bitboard attacker, Bitboard defender, bool attacker_moves,
            int horizon = kCellCount) {
    const std::pair key(attacker, defender);
    if (const auto known = known_.find(key); known != known_.end())
      return known->second;
    const Bitboard empty = ~(attacker | defender);
    Bitboard attacker_wins = 0;
    Bitboard defender_wins = 0;
    std::array<int, kCellCount> urgency{};
    bool open = false;
    for (const Bitboard line : kLines) {
      const bool last_cell = !HasSeveral(line & empty);
      if ((line & defender) == 0) {
        open = open || Count(line & empty) <= horizon;
        if (last_cell) attacker_wins |= line & empty;
        for (const Cell cell : CellsOf(line & empty))
          urgency[cell] += 1 << Count(line & attacker);
      } else if (last_cell && (line & (attacker | ~counter_cells_)) == 0) {
        defender_wins |= line & empty;
      }
    }
    if (!open) return false;
    if ((attacker_moves ? attacker_wins : defender_wins) != 0)
      return attacker_moves;
    if (attacker_moves && horizon == 1) return false;
    const Bitboard blocks = attacker_moves ? defender_wins : attacker_wins;
    for (Bitboard moves = blocks != 0 ? blocks : empty; moves != 0;) {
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

  Bitboard counter_cells_;
  absl::flat_hash_map<std::pair<Bitboard, Bitboard>, bool> known_;
};

}  // namespace qubic::test

#endif  // QUBIC_TESTS_SEARCH_EXHAUSTIVE_H_
