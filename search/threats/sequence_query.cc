#include "search/threats/sequence_query.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "search/support/cpu_path.h"
#include "search/threats/quick_finder.h"
#include "search/threats/safe_moves.h"
#include "search/threats/sequence_finder.h"

QUBIC_HOT_BEGIN
namespace {

ForcedSequence Unpacked(const Sequence& sequence) {
  return {sequence.cells.begin(), sequence.cells.begin() + sequence.plies};
}

}  // namespace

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
  return Unpacked(finder.found());
}

FilteredMoves FilterMoves(const Position& position) {
  const Side own = Side::Of(position.own());
  const Side other = Side::Of(position.other());
  QuickFinder finder;
  std::vector<Sequence> refutations;
  FilteredMoves moves;
  const Bitboard live = LiveCells(own, other);
  moves.safe = SafeMoves(own, other, live, finder, &refutations);
  if (refutations.empty()) moves.idle = position.empty() & ~live;
  for (const Sequence& sequence : refutations) {
    moves.refutations.push_back(Unpacked(sequence));
  }
  return moves;
}

QUBIC_HOT_END
