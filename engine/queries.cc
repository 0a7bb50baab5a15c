#include "engine/queries.h"

#include "engine/lines.h"

namespace qubic {

Bitboard WinningCells(const Position& position) {
  if (position.finished()) return 0;
  return CompletingCells(position.own(), position.other());
}

Bitboard BlockingCells(const Position& position) {
  return WinningCells(position.AfterPass());
}

Bitboard ForcingCells(const Position& position) {
  Bitboard cells = 0;
  for (const Cell move :
       CellsOf(position.legal_moves() & ~WinningCells(position))) {
    if (HasSeveral(
            CompletingCells(position.own() | Bit(move), position.other()))) {
      cells |= Bit(move);
    }
  }
  return cells;
}

}  // namespace qubic
