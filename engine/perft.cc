#include "engine/perft.h"

#include "engine/lines.h"

namespace qubic {
namespace {

// `position` has no line, and `depth` is at least 1.
std::optional<uint64_t> Paths(const Position& position, int depth,
                              const std::function<bool()>& keep_going,
                              uint16_t& calls) {
  const uint64_t moves = Count(position.empty());
  if (depth == 1) return moves;
  if (++calls == 0 && !keep_going()) return std::nullopt;
  const Bitboard continuing =
      position.empty() & ~CompletingCells(position.own(), position.other());
  if (depth == 2) return Count(continuing) * (moves - 1);
  uint64_t paths = 0;
  for (const Cell move : CellsOf(continuing)) {
    const auto more = Paths(position.After(move), depth - 1, keep_going, calls);
    if (!more) return std::nullopt;
    paths += *more;
  }
  return paths;
}

}  // namespace

std::optional<uint64_t> Perft(const Position& position, int depth,
                              const std::function<bool()>& keep_going) {
  if (depth <= 0) return 1;
  if (depth > Count(position.legal_moves())) return 0;
  uint16_t calls = 0;
  return Paths(position, depth, keep_going, calls);
}

}  // namespace qubic
