// A move for when none is better than another, or none has been looked at.
#pragma once

#include "engine/cell.h"
#include "engine/lines.h"
#include "engine/position.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {

inline Cell PlausibleMove(const Position& position) {
  for (const Bitboard cells :
       {CompletingCells(position.own(), position.other()),
        CompletingCells(position.other(), position.own())}) {
    if (cells != 0) return First(cells);
  }
  const Bitboard safe = QUBIC_HOT(FilterMoves)(position).safe;
  return First(safe != 0 ? safe : position.empty());
}

}  // namespace qubic
