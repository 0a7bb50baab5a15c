#include "search/threats/sequence_query.h"

#include "search/threats/move_filter.h"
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
  if (position.finished()) return ForcedSequence{};
  thread_local SequenceFinder finder;
  finder.Restart(&budget);
  const bool found = shortest
                         ? finder.FindShortest(position.own(), position.other())
                         : finder.Find(position.own(), position.other());
  if (finder.aborted()) return std::nullopt;
  if (!found) return ForcedSequence{};
  return Unpacked(finder.found());
}

FilteredMoves FilterMoves(const Question& question) {
  const ProofNode node = ProofNode::Of(question);
  const Bitboard live = LiveCells(node.own, node.other);
  const Bitboard block = WinningCells(node.other, node.own);
  std::vector<Sequence> refutations;
  FilteredMoves moves;
  moves.safe = MoveFilter().Candidates(node, live, block, &refutations);
  if (block == 0 && refutations.empty()) moves.dead = node.empty() & ~live;
  for (const Sequence& sequence : refutations)
    moves.refutations.push_back(Unpacked(sequence));
  return moves;
}

QUBIC_HOT_END
