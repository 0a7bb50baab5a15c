#include "search/hot/sequence_query.h"

#include <cstdint>
#include <optional>

#include "search/hot/path.h"
#include "search/hot/quick_finder.h"
#include "search/hot/safe_moves.h"
#include "search/hot/sequence_finder.h"

QUBIC_HOT_BEGIN

std::optional<ForcedSequence> FindSequence(const Position& position,
                                           bool shortest,
                                           const Budget& budget) {
  thread_local SequenceFinder finder;
  finder.Restart(&budget);
  const bool found = shortest
                         ? finder.FindShortest(position.own(), position.other())
                         : finder.Find(position.own(), position.other());
  if (finder.aborted()) return std::nullopt;
  if (!found) return ForcedSequence{};
  const Sequence& sequence = finder.found();
  return ForcedSequence(sequence.cells.begin(),
                        sequence.cells.begin() + sequence.plies);
}

Bitboard SpoilersOf(const Position& position, const ForcedSequence& sequence) {
  Sequence packed{};
  for (const Cell cell : sequence) {
    packed.cells[packed.plies++] = static_cast<uint8_t>(cell);
  }
  return SpoilingCells(packed, Side::Of(position.own()),
                       Side::Of(position.other()));
}

Bitboard SafeMovesOf(const Position& position) {
  const Side own = Side::Of(position.own());
  const Side other = Side::Of(position.other());
  QuickFinder finder;
  return SafeMoves(own, other, LiveCells(own, other), finder);
}

QUBIC_HOT_END
