#include "search/proofs/planned_strategy.h"

#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "engine/lines.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {
namespace {

class Writer {
 public:
  Writer(Player prover, const Plan& plan, Strategy& strategy)
      : prover_(prover), plan_(plan), strategy_(strategy) {}

  absl::Status Step(const Position& as_played) {
    const auto [position, symmetry] = Canonical(as_played);
    const bool known = written_.contains(position);
    if (!known && plan_.finished) {
      const auto steps = plan_.finished(position);
      if (!steps.ok()) return steps.status();
      if (const std::optional<std::string>& finished = *steps) {
        Splice(as_played, position, *finished);
        return absl::OkStatus();
      }
    }
    strategy_.Turn(symmetry);
    if (known) {
      strategy_.Known();
      return absl::OkStatus();
    }
    written_.insert(position);
    return position.mover() == prover_ ? Move(position) : Replies(position);
  }

 private:
  static absl::Status Hole(const Position& position) {
    return absl::NotFoundError("the strategy does not cover " +
                               ToNotation(position));
  }

  // `steps` are about `position`. No Turn may follow another, so if they begin
  // with one, a single Turn stands for both.
  void Splice(const Position& as_played, const Position& position,
              std::string_view steps) {
    const Position image = MapPosition(Strategy::TakeTurn(steps), position);
    Symmetry turn = 0;
    while (MapPosition(turn, as_played) != image) ++turn;
    strategy_.Turn(turn);
    strategy_.Append(steps);
    if (Strategy::IsRemembered(steps)) written_.insert(image);
  }

  absl::Status Move(const Position& position) {
    const Bitboard wins = CompletingCells(position.own(), position.other());
    const Cell move = wins != 0 ? First(wins) : plan_.move(position);
    if (move == kNoCell) return Hole(position);
    strategy_.Move(move);
    return wins != 0 ? absl::OkStatus() : Step(position.After(move));
  }

  absl::Status Replies(const Position& position) {
    if (CompletingCells(position.own(), position.other()) != 0)
      return Hole(position);
    const FilteredMoves replies =
        plan_.question ? QUBIC_HOT(FilterQuestion)(plan_.question(position))
                       : QUBIC_HOT(FilterMoves)(position);
    if (replies.safe == 0 && replies.refutations.empty()) return Hole(position);
    strategy_.BeginReplies();
    for (const Cell reply : CellsOf(replies.safe)) {
      strategy_.Move(reply);
      if (absl::Status status = Step(position.After(reply)); !status.ok())
        return status;
    }
    for (const ForcedSequence& sequence : replies.refutations) {
      strategy_.Sequence(sequence, static_cast<int>(sequence.size()));
    }
    strategy_.EndReplies();
    return absl::OkStatus();
  }

  Player prover_;
  const Plan& plan_;
  Strategy& strategy_;
  absl::flat_hash_set<Position> written_;
};

}  // namespace

absl::Status WritePlannedStrategy(const Position& position, Player prover,
                                  const Plan& plan, Strategy& strategy) {
  return Writer(prover, plan, strategy).Step(position);
}

}  // namespace qubic
