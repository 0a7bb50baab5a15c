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

struct PlanWriter {
  Player prover;
  const Plan& plan;
  Strategy& strategy;
  absl::flat_hash_set<Position> written{};

  absl::Status Step(const Position& as_played) {
    const auto [position, symmetry] = Canonical(as_played);
    if (written.contains(position)) {
      strategy.Turn(symmetry);
      strategy.Known();
      return absl::OkStatus();
    }
    const absl::StatusOr<PlannedStep> step = plan(position);
    if (!step.ok()) return step.status();
    if (const std::optional<std::string>& steps = step->finished) {
      Splice(as_played, position, *steps);
      return absl::OkStatus();
    }
    strategy.Turn(symmetry);
    written.insert(position);
    const Bitboard wins = CompletingCells(position.own(), position.other());
    if (position.mover() != prover)
      return wins != 0 ? Hole(position) : Replies(position, step->question);
    const Cell move = wins != 0 ? First(wins) : step->move;
    if (move == kNoCell) return Hole(position);
    strategy.Move(move);
    return wins != 0 ? absl::OkStatus() : Step(position.After(move));
  }

  absl::Status Replies(const Position& position, const Question& question) {
    const FilteredMoves replies = QUBIC_HOT(FilterMoves)(question);
    if (replies.dead == position.empty()) return Hole(position);
    strategy.BeginReplies();
    for (const Cell reply : CellsOf(replies.safe)) {
      strategy.Move(reply);
      if (absl::Status status = Step(position.After(reply)); !status.ok())
        return status;
    }
    for (const ForcedSequence& sequence : replies.refutations)
      strategy.Sequence(sequence, static_cast<int>(sequence.size()));
    strategy.EndReplies();
    return absl::OkStatus();
  }

  // `steps` are about `position`. No Turn may follow another, so if they begin
  // with one, a single Turn stands for both.
  void Splice(const Position& as_played, const Position& position,
              std::string_view steps) {
    const Position image = MapPosition(Strategy::TakeTurn(steps), position);
    Symmetry turn = 0;
    while (MapPosition(turn, as_played) != image) ++turn;
    strategy.Turn(turn);
    strategy.Append(steps);
    if (Strategy::IsRemembered(steps)) written.insert(image);
  }

  static absl::Status Hole(const Position& position) {
    return absl::NotFoundError("the strategy does not cover " +
                               ToNotation(position));
  }
};

}  // namespace

absl::Status WritePlannedStrategy(const Position& position, Player prover,
                                  const Plan& plan, Strategy& strategy) {
  return PlanWriter{prover, plan, strategy}.Step(position);
}

}  // namespace qubic
