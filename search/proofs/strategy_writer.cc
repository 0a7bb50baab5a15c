#include "search/proofs/strategy_writer.h"

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "search/proofs/zones.h"
#include "search/solve/expansion.h"
#include "search/solve/maker_breaker.h"
#include "search/solve/pairing.h"
#include "search/solve/proof_table.h"
#include "search/solve/reduced_game.h"
#include "search/solve/short_search.h"
#include "search/solve/successors.h"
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
    if (node.attacking != prover_moves) {
      if (const auto zone = HoldWithoutCounters(node)) return *zone;
    }
    const HoldZone zone = prover_moves ? Move(node) : Replies(node);
    written_.emplace(key, zone);
    return zone;
  }

 private:
  // Writes a pairing or a hold by blocking, if the solver would have found one.
  std::optional<HoldZone> HoldWithoutCounters(const ProofNode& node) {
    const Crossings crossings = Crossings::Of(node.attacker(), node.defender());
    if (Pairing pairing(crossings);
        node.attacking ? pairing.Complete() : crossings.lines == 0) {
      strategy_.Pairing(pairing.Pairs());
      return HoldZone{pairing.used_cells(), 0};
    }
    // Both limits are above the solver's, which had the help of its cache.
    constexpr int kMostShortfall = 12;
    constexpr int64_t kMostSteps = 20'000;
    if (!node.attacking || crossings.shortfall() > kMostShortfall ||
        !MayBeHeldByBlocking(node)) {
      return std::nullopt;
    }
    const auto game = ReducedGame::Of(crossings.lines, crossings.cells());
    maker_breaker_.Allow(kMostSteps);
    if (!maker_breaker_.Holds(game)) return std::nullopt;
    maker_breaker_.Allow(std::numeric_limits<int64_t>::max());
    strategy_.BeginBlocking();
    Block(game);
    return HoldZone{crossings.cells(), 0};
  }

  // Writes how the defender holds `game`, with the attacker to move.
  void Block(ReducedGame game) {
    ReducedGame::Concessions concessions;
    game.Reduce(concessions);
    if (game.size == 0) return;
    const LineSet lines = game.line_set();
    const std::array<uint64_t, 3> key = {static_cast<uint64_t>(lines),
                                         static_cast<uint64_t>(lines >> 64),
                                         game.cells};
    if (!written_games_.insert(key).second) return strategy_.Known();
    if (Pairing pairing({lines, {game.cells, game.crossing}});
        pairing.Complete())
      return strategy_.Pairing(pairing.Pairs());
    strategy_.BeginReplies();
    for (const Cell attack : CellsOf(game.crossing)) {
      const Cell reply =
          Contains(game.threats, attack)
              ? First(game.ThreatLinesAt(attack) & game.cells & ~Bit(attack))
              : maker_breaker_.HoldingMove(game, Bit(attack));
      strategy_.Move(reply);
      Block(game.After(Bit(attack), Bit(reply)));
    }
  }

  HoldZone Follow(const Successors& successors, Cell move, bool prover_moves) {
    strategy_.Move(move);
    const Symmetry turn = successors.SymmetryAfter(move);
    strategy_.Turn(turn);
    const HoldZone zone = Step(successors.NodeAfter(move), prover_moves);
    return turn == 0 ? zone : kWholeBoard;
  }

  HoldZone Move(const ProofNode& node) {
    if (const Bitboard wins = WinningCells(node.own, node.other); wins != 0) {
      strategy_.Move(First(wins));
      return kWholeBoard;
    }
    const Cell move = SucceedingMove(node);
    failed_ = failed_ || move == kNoCell;
    if (failed_) return kWholeBoard;
    const HoldZone after = Follow(Successors(node), move, false);
    return {after.cells | Bit(move), after.counter_cells};
  }

  // kNoCell if there is none, or if the budget runs out.
  Cell SucceedingMove(const ProofNode& node) {
    if (const Bitboard block = WinningCells(node.other, node.own))
      return First(block);
    // The table has only the first of the short search's moves.
    if (!node.attacking && node.horizon <= ShortSearch::kMostHorizon)
      return short_search_.Solve(node).value_or(kNoCell);
    ProofState state = Stored(node.question());
    if (state.answer == Answer::kOpen)
      state = dfpn_.Search(node.question(),
                           budget_.Less(dfpn_.nodes() - first_node_));
    return state.answer == Answer::kSuccess ? state.move : kNoCell;
  }

  HoldZone Replies(const ProofNode& node) {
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
    Attacks attacks(safe, node);
    for (const Cell move : ToughestFirst(node, safe)) {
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

  ProofState Stored(const Question& question) const {
    ProofState state = ProofState::Unexpanded();
    dfpn_.table().Find(question, ProofTable::Hash(question), state);
    return state;
  }

  // The solver stores such a hold with no toughest move and no counters; or,
  // if it found it from the defender's side, not at all. Nor does it store a
  // position that it passes on its way to a block.
  bool MayBeHeldByBlocking(const ProofNode& node) const {
    if (node.horizon <= ShortSearch::kMostHorizon) return false;
    const ProofState state = Stored(node.question());
    const Bitboard block = WinningCells(node.other, node.own);
    if (state.answer == Answer::kOpen && block != 0) {
      const Question next = Expansion(node, block).QuestionAfter(First(block));
      return Stored(next).answer == Answer::kOpen;
    }
    return state.answer == Answer::kOpen ||
           (state.move == kNoCell && state.zone.counter_cells == 0);
  }

  // The answer to the move with the largest proof often covers other moves too,
  // so it is written first.
  std::vector<Cell> ToughestFirst(const ProofNode& node, Bitboard moves) const {
    const Expansion expansion(node, moves);
    std::array<float, kCellCount> sizes{};
    std::vector<Cell> order;
    order.reserve(Count(moves));
    for (const Cell move : CellsOf(moves)) {
      if (HasSeveral(moves) && node.horizon > ShortSearch::kMostHorizon) {
        const ProofState state = Stored(expansion.QuestionAfter(move));
        if (state.answer != Answer::kOpen) sizes[move] = state.effort;
      }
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
  MakerBreaker maker_breaker_;
  MoveFilter filter_;
  ShortSearch short_search_{filter_};
  absl::flat_hash_map<std::pair<Bitboard, Bitboard>, HoldZone> written_;
  absl::flat_hash_set<std::array<uint64_t, 3>> written_games_;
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
