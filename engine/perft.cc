#include "engine/perft.h"

#include "engine/lines.h"

namespace qubic {
namespace {

struct Counter {
  const std::function<bool()>& keep_going;
  uint16_t calls = 0;
  bool given_up = false;

  // `position` has no line, and `depth` is at least 1.
  uint64_t Paths(const Position& position, int depth) {
    const uint64_t moves = Count(position.empty());
    if (depth == 1) return moves;
    if (++calls == 0 && !keep_going()) given_up = true;
    if (given_up) return 0;
    const Bitboard continuing =
        position.empty() & ~CompletingCells(position.own(), position.other());
    if (depth == 2) return Count(continuing) * (moves - 1);
    uint64_t paths = 0;
    for (const Cell move : CellsOf(continuing)) {
      if (!given_up) paths += Paths(position.After(move), depth - 1);
    }
    return paths;
  }
};

}  // namespace

std::optional<uint64_t> Perft(const Position& position, int depth,
                              const std::function<bool()>& keep_going) {
  if (depth <= 0) return 1;
  if (depth > Count(position.legal_moves())) return 0;
  Counter counter{keep_going};
  const uint64_t paths = counter.Paths(position, depth);
  if (counter.given_up) return std::nullopt;
  return paths;
}

}  // namespace qubic
