#include "search/proofs/strategy_writer.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "search/proofs/blocking_writer.h"
#include "search/solve/pairing.h"
#include "search/solve/proof_rules.h"
#include "search/solve/proof_table.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/move_filter.h"

QUBIC_HOT_BEGIN
namespace {

// Retraces the solver's reasoning. Each step returns the zone that the checker
// will work out for it, so that both agree on which replies it covers.
class StrategyWriter {
 public:
  StrategyWriter(Dfpn& dfpn, const Budget& budget, Strategy& strategy)
      : dfpn_(dfpn), budget_(budget), strategy_(strategy) {}

  bool failed() const { return failed_; }

  HoldZone Step(const ProofNode& node, bool prover_moves) {
    if (node.horizon == 0) {
      failed_ = failed_ || node.attacking == prover_moves;
      return kWholeBoard;
    }
    // The number of marks says whose move it is, and what is left of a horizon.
    const std::pair key(node.own.marks, node.other.marks);
    if (const auto known = written_.find(key); known != written_.end()) {
      strategy_.Known();
      return known->second;
    }
    failed_ = failed_ || (++steps_ % 256 == 0 && budget_.Interrupted());
    if (failed_) return kWholeBoard;
    const Crossings crossings = Crossings::Of(node.attacker(), node.defender());
    if (node.attacking != prover_moves) {
      Pairing pairing(crossings);
      if (prover_moves ? crossings.lines == 0 : Pair(crossings, pairing)) {
        return WritePairing(pairing, crossings.lines);
      }
      if (!prover_moves && MayBeHeldByBlocking(node) &&
          blocking_.TryWrite(crossings)) {
        return {crossings.cells(), 0};
      }
    }
    const HoldZone zone =
        prover_moves ? Move(node, crossings) : Replies(node, crossings);
    written_.emplace(key, zone);
    return zone;
  }

 private:
  HoldZone WritePairing(const Pairing& pairing, LineSet lines) {
    strategy_.PairingOf(PairsOf(pairing, lines).data());
    return {pairing.used_cells(), 0};
  }

  HoldZone Follow(const Successors& successors, Cell move, bool prover_moves) {
    strategy_.Move(move);
    const Symmetry turn = successors.TurnAfter(move);
    strategy_.Turn(turn);
    const HoldZone zone = Step(successors.NodeAfter(move), prover_moves);
    return turn == 0 ? zone : kWholeBoard;
  }

  HoldZone Move(const ProofNode& node, const Crossings& crossings) {
    if (const Bitboard wins = WinningCells(node.own, node.other); wins != 0) {
      strategy_.Move(First(wins));
      return kWholeBoard;
    }
    if (!node.attacking && WinningCells(node.other, node.own) == 0) {
      Pairing pairing(crossings);
      if (const Cell move = PairWithMove(crossings, pairing); move != kNoCell) {
        strategy_.Move(move);
        return ZoneBeforeDefence(
            WritePairing(pairing, crossings.lines & ~kLinesThrough[move]),
            move);
      }
    }
    ProofState state = Recalled(node.question());
    if (state.answer == Answer::kOpen)
      state = dfpn_.Search(node.question(),
                           budget_.Less(dfpn_.nodes() - first_node_));
    if (state.answer != Answer::kSuccess) {
      failed_ = true;
      return kWholeBoard;
    }
    return ZoneBeforeDefence(Follow(Successors(node), state.move, false),
                             state.move);
  }

  HoldZone Replies(const ProofNode& node, const Crossings& crossings) {
    // Only a claim that is not true leads here.
    failed_ =
        failed_ || node.empty() == 0 || WinningCells(node.own, node.other) != 0;
    if (failed_) return kWholeBoard;
    strategy_.BeginReplies();
    const Bitboard block = WinningCells(node.other, node.own);
    const Bitboard moves = block != 0 ? block : LiveCells(node.own, node.other);
    std::vector<Sequence> refutations;
    const Bitboard safe = filter_.Candidates(node, moves, block, &refutations);
    const Successors successors(node);
    HoldZone zone = kWholeBoard;
    Attacks attacks(safe, crossings);
    for (const Cell move : ToughestFirst(successors, safe)) {
      if (!Contains(attacks.pending(), move)) continue;
      const HoldZone after = Follow(successors, move, true);
      attacks.Answer(move, after);
      zone = block != 0 ? ZoneBeforeBlock(node, after, move) : attacks.zone();
    }
    failed_ = failed_ || moves == 0;
    if (safe != moves) {
      for (const Sequence& sequence : refutations) {
        strategy_.Sequence(sequence.cells, sequence.plies);
      }
      zone = kWholeBoard;
    }
    strategy_.EndReplies();
    return zone;
  }

  ProofState Recalled(const Question& question) const {
    ProofState state = ProofState::Unexpanded();
    dfpn_.table().Find(question, ProofTable::Hash(question), state);
    return state;
  }

  // The solver stores such a hold with no toughest move and no counters; or,
  // if it found it from the defender's side, not at all.
  bool MayBeHeldByBlocking(const ProofNode& node) const {
    const ProofState state = Recalled(node.question());
    return state.answer == Answer::kOpen ||
           (state.move == kNoCell && state.zone.counter_cells == 0);
  }

  // The moves that the solver answered should cover those that it did not.
  std::vector<Cell> ToughestFirst(const Successors& successors,
                                  Bitboard moves) const {
    std::array<float, kCellCount> sizes{};
    std::vector<Cell> order;
    order.reserve(Count(moves));
    for (const Cell move : CellsOf(moves)) {
      const ProofState state = Recalled(successors.QuestionAfter(move));
      if (state.answer != Answer::kOpen) sizes[move] = state.effort;
      auto place = order.end();
      while (place != order.begin() && sizes[place[-1]] < sizes[move]) --place;
      order.insert(place, move);
    }
    return order;
  }

  Dfpn& dfpn_;
  const Budget& budget_;
  const uint64_t first_node_ = dfpn_.nodes();
  Strategy& strategy_;
  BlockingWriter blocking_{strategy_};
  MoveFilter filter_;
  absl::flat_hash_map<std::pair<Bitboard, Bitboard>, HoldZone> written_;
  uint64_t steps_ = 0;
  bool failed_ = false;
};

}  // namespace

bool WriteStrategy(Dfpn& dfpn, const Question& question, bool mover_succeeds,
                   const Budget& budget, Strategy& strategy) {
  StrategyWriter writer(dfpn, budget, strategy);
  writer.Step(ProofNode::Of(question), mover_succeeds);
  return !writer.failed();
}

QUBIC_HOT_END
