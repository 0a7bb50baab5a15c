// Depth-first proof-number search (df-pn) on one thread.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/cell.h"
#include "search/solve/estimate_cache.h"
#include "search/solve/expansion.h"
#include "search/solve/maker_breaker.h"
#include "search/solve/pairing.h"
#include "search/solve/proof_round.h"
#include "search/solve/proof_state.h"
#include "search/solve/proof_table.h"
#include "search/solve/short_search.h"
#include "search/support/cpu_path.h"
#include "search/threats/move_filter.h"

QUBIC_HOT_BEGIN
namespace {

// The 1 + epsilon trick: a move is kept until it looks this many times as
// costly as the next best. Where all moves will probably have to be refuted,
// switching gains little.
constexpr float kFactorToWin = 1.5;
constexpr float kFactorToHold = 1.25;
constexpr float kFactorToFail = 10;
// With a horizon, staying with the wrong move costs less.
constexpr float kFactorToFailWithHorizon = 50;

float ThresholdFactor(const ProofNode& node, ProofNumbers numbers) {
  if (numbers.failure < numbers.success)
    return node.bounded() ? kFactorToFailWithHorizon : kFactorToFail;
  return node.attacking ? kFactorToWin : kFactorToHold;
}

// An attacker who has only a few threats left is nearly always held, and soon.
// Playing them out is cheaper than asking the guide, and more reliable.
constexpr int kMostThreatsUnguided = 5;
constexpr ProofNumbers kNumbersOfLastThreat = {.success = 30, .failure = 2};

bool HasOnlyFewThreats(const ProofNode& node, Bitboard moves) {
  return node.attacking && Count(moves) <= kMostThreatsUnguided &&
         (moves & ~ThreatCells(node.own, node.other)) == 0;
}

// The Maker-Breaker search is tried where a pairing is at most this many cells
// short. Further off, the defender nearly always needs his counter-threats.
constexpr int kShortfallIfAttacking = 3;
constexpr int kShortfallIfDefending = 8;
constexpr int kMakerBreakerSteps = 15;

// So many steps of the short search take as long as a node.
constexpr int kShortStepsPerNode = 4;

constexpr uint64_t kMostNodesPerPoll = 64;
// After this much work, other threads may have answered some of the siblings.
constexpr int kNodesBeforeRereading = 16;

class DfpnWorker final : public ProofWorker {
 public:
  ProofState Run(ProofRound& round, int thread) override {
    round_ = &round;
    table_ = round.table;
    trail_ = round.trails.empty() ? nullptr : &round.trails[thread];
    maker_breaker_.set_epoch(table_->epoch());
    estimates_.set_epoch(table_->epoch());
    leave_depth_ = kStay;
    poll_interval_ = std::min(kMostNodesPerPoll, round.budget.nodes);
    const ProofState state = SearchRoot();
    Report();
    return state;
  }

 private:
  static constexpr int kStay = 2 * kCellCount;

  struct Visit {
    Question question;
    uint64_t hash;
  };

  // Search relies on the mover having no win at once. Below the root, the
  // filter for safe moves sees to that.
  ProofState SearchRoot() {
    const Question& question = round_->question;
    const ProofNode root = ProofNode::Of(question);
    const uint64_t hash = ProofTable::Hash(question);
    if (const Cell move = filter_.SequenceStart(root); move != kNoCell) {
      ++nodes_;
      const ProofState state = Answered(Answer::kSuccess, move, 1);
      table_->Store(question, hash, state);
      return state;
    }
    return Search(root, hash, round_->limits, 0, trail_ != nullptr,
                  /*blocks=*/0);
  }

  // Works until the node is answered or a proof number reaches its threshold.
  // `shared` says that another thread may be in this node too. The step that
  // led here had so many `blocks`.
  ProofState Search(const ProofNode& node, uint64_t hash,
                    ProofNumbers thresholds, int depth, bool shared,
                    int blocks) {
    const Question question = node.question();
    ProofState state = ProofState::Unexpanded();
    table_->Find(question, hash, state);
    if (state.answer != Answer::kOpen) return state;
    const uint64_t nodes_before = nodes_;
    visits_[depth] = {question, hash};
    nodes_ += 1 + blocks;
    if (nodes_ - reported_ >= poll_interval_) Poll(depth);
    if (state.open.safe_moves == 0) state = Expand(node, blocks > 0);
    if (state.answer == Answer::kOpen) {
      SetTrail(depth, hash);
      state = Deepen(node, state, thresholds, depth, shared);
      SetTrail(depth, 0);
    }
    if (state.answer == Answer::kOpen) {
      state.effort += static_cast<float>(nodes_ - nodes_before);
    }
    table_->Store(question, hash, state);
    return state;
  }

  // Answers the node if a rule does, and otherwise finds its safe moves.
  // The filter for those has not seen a node that comes `after_block`.
  ProofState Expand(const ProofNode& node, bool after_block) {
    const Cell run = after_block ? filter_.RunStart(node) : kNoCell;
    if (run != kNoCell) return Answered(Answer::kSuccess, run, 1);
    if (node.horizon <= ShortSearch::kMostHorizon) return SearchToHorizon(node);
    const Bitboard block = WinningCells(node.other, node.own);
    if (HasSeveral(block)) return Answered(Answer::kFailure, First(block), 1);
    if (const auto held = HoldWithoutCounters(node, block)) return *held;
    ProofState state = ProofState::Unexpanded();
    state.open.safe_moves =
        filter_.Candidates(node, node.useful_cells(), block);
    if (state.open.safe_moves != 0) return state;
    return Answered(Answer::kFailure, block != 0 ? First(block) : kNoCell, 1);
  }

  // The rules by which the defender holds with no threats of his own.
  std::optional<ProofState> HoldWithoutCounters(const ProofNode& node,
                                                Bitboard block) {
    const Crossings crossings = Crossings::Of(node.attacker(), node.defender());
    if (!node.attacking && crossings.lines == 0)
      return Answered(Answer::kSuccess, kNoCell, 1, {0, 0});
    if (crossings.shortfall() >
        (node.attacking ? kShortfallIfAttacking : kShortfallIfDefending)) {
      return std::nullopt;
    }
    if (Pairing pairing(crossings); node.attacking && pairing.Complete()) {
      return Answered(Answer::kFailure, kNoCell, 1, {pairing.used_cells(), 0});
    }
    return block == 0 ? HoldByBlocking(node.attacking, crossings)
                      : std::nullopt;
  }

  ProofState SearchToHorizon(const ProofNode& node) {
    const std::optional<Cell> move = short_search_.Solve(node);
    nodes_ += short_search_.steps() / kShortStepsPerNode;
    return Answered(
        move ? Answer::kSuccess : Answer::kFailure, move.value_or(kNoCell),
        1 + static_cast<float>(short_search_.steps()) / kShortStepsPerNode);
  }

  std::optional<ProofState> HoldByBlocking(bool attacking,
                                           const Crossings& crossings) {
    const auto game = ReducedGame::Of(crossings.lines, crossings.cells());
    maker_breaker_.Allow(kMakerBreakerSteps);
    const Cell move = attacking ? kNoCell : maker_breaker_.HoldingMove(game, 0);
    if (attacking ? !maker_breaker_.Holds(game) : move == kNoCell)
      return std::nullopt;
    return Answered(attacking ? Answer::kFailure : Answer::kSuccess, move,
                    1 + kMakerBreakerSteps - maker_breaker_.steps_left(),
                    {crossings.cells(), 0});
  }

  // Searches the most promising move, again and again.
  ProofState Deepen(const ProofNode& node, ProofState state,
                    ProofNumbers thresholds, int depth, bool shared) {
    const Bitboard moves = state.open.safe_moves;
    Expansion expansion(node, moves);
    for (const Cell move : CellsOf(expansion.open())) {
      expansion.hashes[move] = ProofTable::Hash(expansion.QuestionAfter(move));
      table_->Prefetch(expansion.hashes[move]);
    }
    if (!HasSeveral(moves)) {
      // With no choice to make, the next node's own estimate is the best.
      expansion.numbers[First(moves)] = {0, 0};
    } else if (HasOnlyFewThreats(node, moves)) {
      for (const Cell move : CellsOf(moves))
        expansion.numbers[move] = kNumbersOfLastThreat;
    } else {
      estimates_.Estimate(*round_->guide, node, visits_[depth].hash, moves,
                          expansion.numbers);
    }
    ReadChildren(expansion);

    while (!expansion.answered()) {
      Ranking ranking = Rank(expansion, expansion.open());
      state.open.costs = ranking.total;
      state.move = ranking.best;
      shared = shared && IsShared(depth);
      if (shared && ranking.total.failure < ranking.total.success) {
        // Every move will have to be refuted, so the threads share them out.
        const Bitboard unclaimed =
            expansion.open() & ~BusyMoves(expansion, depth);
        if (unclaimed != 0 && unclaimed != expansion.open()) {
          const float all_failures = ranking.total.failure;
          ranking = Rank(expansion, unclaimed);
          ranking.total.failure = all_failures;
          state.open.costs = ranking.total;
        }
      }
      if (ranking.total.Reach(thresholds) || depth >= leave_depth_) {
        state.open.costs.success = std::max(state.open.costs.success, 1.0F);
        state.open.costs.failure = std::max(state.open.costs.failure, 1.0F);
        return state;
      }
      const Cell move = ranking.best;
      const ProofNumbers& current = expansion.numbers[move];
      const float slack = thresholds.failure - ranking.total.failure;
      const float factor = ThresholdFactor(node, ranking.total);
      const ProofNumbers limits = {
          std::min(thresholds.success, ranking.runner_up * factor),
          current.failure + std::max(slack, current.failure / 64)};
      const uint64_t nodes_before = nodes_;
      const ProofState next =
          Search(expansion.NodeAfter(move), expansion.hashes[move],
                 expansion.Across(move, limits), depth + 1, shared,
                 expansion.BlocksAfter(move));
      expansion.Learn(move, next);
      if (leave_depth_ == depth + 1) leave_depth_ = kStay;
      if (trail_ != nullptr &&
          (shared || nodes_ - nodes_before >= kNodesBeforeRereading)) {
        shared = true;  // Another thread may have come meanwhile.
        if (!expansion.answered()) ReadChildren(expansion);
      }
    }
    return expansion.Conclusion();
  }

  // Takes in what the table knows about the positions after the open moves.
  void ReadChildren(Expansion& expansion) const {
    for (const Cell move : CellsOf(expansion.open())) {
      ProofState next;
      if (table_->MayHold(expansion.hashes[move]) &&
          table_->Find(expansion.QuestionAfter(move), expansion.hashes[move],
                       next)) {
        expansion.Learn(move, next);
      }
    }
  }

  struct Ranking {
    Cell best = kNoCell;
    float runner_up = kNever;
    ProofNumbers total = {kNever, 0};
  };

  // Success needs the cheapest move to succeed; failure needs all to fail.
  static Ranking Rank(const Expansion& expansion, Bitboard moves) {
    Ranking ranking;
    for (const Cell move : CellsOf(moves)) {
      const ProofNumbers& numbers = expansion.numbers[move];
      ranking.total.failure += numbers.failure;
      ranking.runner_up = std::min(
          ranking.runner_up, std::max(numbers.success, ranking.total.success));
      ranking.best =
          numbers.success < ranking.total.success ? move : ranking.best;
      ranking.total.success = std::min(ranking.total.success, numbers.success);
    }
    ranking.total.failure = std::min(ranking.total.failure, 1e30F);
    return ranking;
  }

  // Shows the other threads which node this one is in at `depth`.
  void SetTrail(int depth, uint64_t hash) {
    if (trail_ == nullptr) return;
    trail_->steps[depth].hash.store(hash, std::memory_order_relaxed);
  }

  bool OtherThreadIsAt(int depth, uint64_t hash) const {
    for (const Trail& trail : round_->trails) {
      if (&trail != trail_ &&
          trail.steps[depth].hash.load(std::memory_order_relaxed) == hash) {
        return true;
      }
    }
    return false;
  }

  bool IsShared(int depth) const {
    return depth == 0 || OtherThreadIsAt(depth, visits_[depth].hash);
  }

  Bitboard BusyMoves(const Expansion& expansion, int depth) const {
    Bitboard busy = 0;
    for (const Cell move : CellsOf(expansion.open())) {
      if (OtherThreadIsAt(depth + 1, expansion.hashes[move])) busy |= Bit(move);
    }
    return busy;
  }

  // Returns the nodes of all threads in this round.
  uint64_t Report() {
    const uint64_t fresh = nodes_ - reported_;
    reported_ = nodes_;
    return round_->nodes->fetch_add(fresh, std::memory_order_relaxed) + fresh -
           round_->earlier_nodes;
  }

  // Decides whether to leave the round, or a node that another thread answered.
  void Poll(int depth) {
    if (Report() >= round_->budget.nodes || round_->budget.Interrupted() ||
        round_->over.load(std::memory_order_relaxed)) {
      leave_depth_ = 0;
    }
    if (trail_ == nullptr) return;
    for (int above = 1; above < std::min(depth, leave_depth_); ++above) {
      ProofState state;
      if (table_->Find(visits_[above].question, visits_[above].hash, state) &&
          state.answer != Answer::kOpen) {
        leave_depth_ = above;
      }
    }
  }

  MoveFilter filter_;
  ShortSearch short_search_{filter_};
  MakerBreaker maker_breaker_;
  EstimateCache estimates_;
  std::array<Visit, kCellCount + 1> visits_{};
  ProofRound* round_ = nullptr;
  ProofTable* table_ = nullptr;
  Trail* trail_ = nullptr;
  uint64_t nodes_ = 0;
  uint64_t reported_ = 0;
  uint64_t poll_interval_ = 0;
  int leave_depth_ = kStay;  // Nodes this deep or deeper return at once.
};

}  // namespace

std::unique_ptr<ProofWorker> NewProofWorker() {
  // Not make_unique, which would clear the caches.
  return std::unique_ptr<ProofWorker>(new DfpnWorker);
}

QUBIC_HOT_END
