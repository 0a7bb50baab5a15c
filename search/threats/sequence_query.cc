#include "search/threats/sequence_query.h"

#include <cstdint>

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
  return FilterQuestion({position.own(), position.other()});
}

FilteredMoves FilterQuestion(const Question& question) {
  const Stars own = Stars::Of(question.own);
  const Stars other = Stars::Of(question.other);
  const Bitboard live = LiveCells(own, other);
  MoveFilter filter;
  std::vector<Sequence> refutations;
  FilteredMoves moves;
  moves.safe =
      filter.Candidates({own, other, question.attacking, question.horizon},
                        live, WinningCells(other, own), &refutations);
  // A threat refutes every move but its block.
  if (const Bitboard wins = WinningCells(other, own); wins != 0) {
    moves.refutations.push_back({First(wins)});
  }
  for (const Sequence& sequence : refutations) {
    moves.refutations.push_back(Unpacked(sequence));
  }
  if (moves.refutations.empty()) moves.dead = ~(own.marks | other.marks | live);
  return moves;
}

QUBIC_HOT_END
