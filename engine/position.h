// A position: who holds which cells, and who moves.
#pragma once

#include <cassert>
#include <compare>
#include <cstdint>
#include <utility>

#include "engine/cell.h"
#include "engine/lines.h"

namespace qubic {

enum class Player : uint8_t { kX, kO };

constexpr Player Opponent(Player player) {
  return player == Player::kX ? Player::kO : Player::kX;
}
constexpr char Letter(Player player) {
  return player == Player::kX ? 'X' : 'O';
}

// kBothWin is a board that no game reaches: each side has a line.
enum class Outcome : uint8_t { kUnfinished, kXWins, kOWins, kDraw, kBothWin };

// A small value, seen from the mover. Any mark counts are allowed.
class Position {
 public:
  // The empty board, X to move.
  constexpr Position() = default;
  constexpr Position(Bitboard x_marks, Bitboard o_marks, Player mover)
      : own_(mover == Player::kX ? x_marks : o_marks),
        other_(mover == Player::kX ? o_marks : x_marks),
        mover_(mover) {
    assert((x_marks & o_marks) == 0);
  }

  constexpr Player mover() const { return mover_; }
  // The mover's marks, and the opponent's.
  constexpr Bitboard own() const { return own_; }
  constexpr Bitboard other() const { return other_; }
  constexpr Bitboard marks(Player player) const {
    return player == mover_ ? own_ : other_;
  }
  constexpr Bitboard empty() const { return ~(own_ | other_); }

  constexpr Position After(Cell move) const {
    assert(Contains(empty(), move));
    Position next = AfterPass();
    next.other_ |= Bit(move);
    return next;
  }

  // The same marks with the other side to move.
  constexpr Position AfterPass() const {
    return {marks(Player::kX), marks(Player::kO), Opponent(mover_)};
  }

  constexpr Outcome outcome() const {
    const bool x_line = CompleteLine(marks(Player::kX)) != 0;
    const bool o_line = CompleteLine(marks(Player::kO)) != 0;
    if (x_line) return o_line ? Outcome::kBothWin : Outcome::kXWins;
    if (o_line) return Outcome::kOWins;
    return empty() == 0 ? Outcome::kDraw : Outcome::kUnfinished;
  }
  constexpr bool finished() const { return outcome() != Outcome::kUnfinished; }
  constexpr Bitboard legal_moves() const { return finished() ? 0 : empty(); }

  constexpr auto operator<=>(const Position&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Position& position) {
    return Hash::combine(std::move(hash), position.own_, position.other_,
                         position.mover_);
  }

 private:
  Bitboard own_ = 0;
  Bitboard other_ = 0;
  Player mover_ = Player::kX;
};

}  // namespace qubic
