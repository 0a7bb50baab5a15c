#include "search/alpha_beta/proven_line.h"

#include <optional>
#include <utility>
#include <vector>

#include "engine/lines.h"
#include "search/alpha_beta/tree_score.h"
#include "search/sequence.h"

namespace qubic {
namespace {

// The first of the moves that end the game within `plies`; none if unknown.
struct Continuation {
  std::vector<Cell> moves{};
  int plies = 0;
};

// Each function takes a position that is decided within `plies`.
class LineExtender {
 public:
  LineExtender(const ScoreTable& table, const Budget& budget)
      : table_(table), budget_(budget) {}

  Continuation Attack(const Position& position, int plies) const {
    if (position.finished() || budget_.Interrupted()) return {};
    ForcedSequence sequence = SequenceIn(position);
    if (const int length = static_cast<int>(sequence.size());
        length > 0 && length <= plies) {
      return {std::move(sequence), length};
    }
    const auto entry = table_.Probe(position.own(), position.other());
    if (entry && entry->at_least != 0 && entry->score >= WinAt(plies)) {
      return {{static_cast<Cell>(entry->move)}, PliesOf(entry->score)};
    }
    const Bitboard threats = ThreatsAgainst(position);
    return threats != 0 ? Continuation{{First(threats)}, plies}
                        : Continuation{};
  }

  // The move that holds out longest, of those whose answer is known.
  Continuation Defend(const Position& position, int plies) const {
    if (const Bitboard threats = ThreatsAgainst(position)) {
      return {{First(threats)}, plies};
    }
    // Those that get in a sequence's way come first, as the likeliest.
    Bitboard blocks = 0;
    for (const Cell cell : SequenceIn(position.AfterPass()))
      blocks |= Bit(cell);
    Continuation longest;
    for (const Bitboard group : {blocks, position.empty() & ~blocks}) {
      for (const Cell move : CellsOf(group)) {
        Continuation answer = Attack(position.After(move), plies - 1);
        if (answer.moves.empty() || answer.plies < longest.plies) continue;
        answer.moves.insert(answer.moves.begin(), move);
        longest = {std::move(answer.moves), answer.plies + 1};
        if (longest.plies == plies) return longest;
      }
    }
    return longest;
  }

 private:
  static Bitboard ThreatsAgainst(const Position& position) {
    return CompletingCells(position.other(), position.own());
  }

  ForcedSequence SequenceIn(const Position& position) const {
    return ShortestSequence(position, budget_).value_or(ForcedSequence());
  }

  const ScoreTable& table_;
  const Budget& budget_;
};

}  // namespace

void ExtendProvenLine(const Position& root, const ScoreTable& table,
                      const Budget& budget, RootMove& move) {
  if (!move.plies) return;
  const LineExtender extender(table, budget);
  const Player winner =
      move.value.Is(Value::kWin) ? root.mover() : Opponent(root.mover());
  Position position = root;
  for (const Cell cell : move.pv) position = position.After(cell);
  while (!position.finished()) {
    const int left = *move.plies - static_cast<int>(move.pv.size());
    const Continuation next = position.mover() == winner
                                  ? extender.Attack(position, left)
                                  : extender.Defend(position, left);
    if (next.moves.empty()) return;
    for (const Cell cell : next.moves) {
      move.pv.push_back(cell);
      position = position.After(cell);
    }
  }
}

}  // namespace qubic
