// Best-first minimax over the guide's log-odds that the mover succeeds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cell.h"
#include "search/guide/guide.h"
#include "search/guide/guide_weights.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/move_filter.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

class OddsTree {
 public:
  static constexpr float kSure = 1000;

  struct Branch {
    float odds;   // That this move succeeds.
    float guess;  // The guide's own odds for it.
    uint32_t visits = 0;
    uint32_t first_reply = 0;
    uint8_t replies = 0;
    uint8_t move = 0;

    bool sure() const { return std::abs(odds) >= kSure; }
    // The optimism of UCB search, which shrinks as the move is visited.
    float ExplorationBonus(float exploration) const {
      return exploration / std::sqrt(static_cast<float>(visits + 1));
    }
  };

  static float Exploration(uint32_t all_visits) {
    return 1.6F * std::sqrt(std::log(static_cast<float>(all_visits + 2)));
  }

  void Clear() { branches_.clear(); }
  bool full() const { return branches_.size() + kMostPerVisit > kMostBranches; }

  // Adds a branch for each safe move. The mover has no win at once.
  std::span<Branch> Expand(const ProofNode& node) {
    // Branches must never move. Memory is touched only as they come.
    branches_.reserve(kMostBranches);
    const size_t first = branches_.size();
    const Bitboard live = LiveCells(node.own, node.other);
    const Bitboard moves =
        filter_.Candidates(node, live, WinningCells(node.other, node.own));
    if (HasSeveral(moves)) pass_.Run(BuiltInGuide(), node, moves);
    for (const Cell move : CellsOf(moves)) {
      const float odds = HasSeveral(moves)
                             ? std::clamp(pass_.outputs[kLogOdds][move],
                                          -kMostLogOdds, kMostLogOdds)
                             : 0;
      branches_.push_back(
          {.odds = odds, .guess = odds, .move = static_cast<uint8_t>(move)});
    }
    return std::span(branches_).subspan(first);
  }

  // Grows the tree by a node below `branch`, which is not sure, and is a move
  // of `node`. `forced` says that it is the only one.
  void Visit(Branch& branch, const ProofNode& node, bool forced) {
    const ProofNode next = node.After(branch.move);
    const bool fresh = branch.visits++ == 0;
    if (fresh && LinesThrough(next.defender().marks) == kAllLines) {
      branch.odds = node.attacking ? -kSure : kSure;
      return;
    }
    if (fresh) {
      branch.first_reply = static_cast<uint32_t>(branches_.size());
      branch.replies = static_cast<uint8_t>(Expand(next).size());
    }
    const std::span replies =
        std::span(branches_).subspan(branch.first_reply, branch.replies);
    if (replies.size() == 1) {
      // The guide has no opinion on a forced move.
      Visit(replies[0], next, true);
    } else if (!fresh) {
      Visit(MostPromising(replies, branch.visits), next, false);
    }
    branch.odds =
        fresh && replies.size() > 1 ? -AnyOdds(replies) : -BestOdds(replies);
    if (forced || branch.sure()) return;
    // The guide's own estimate is often as good as a few visits.
    constexpr float kGuessVisits = 3;
    branch.odds += (branch.guess - branch.odds) * kGuessVisits /
                   (kGuessVisits + static_cast<float>(branch.visits));
  }

 private:
  static constexpr size_t kMostBranches = (size_t{8} << 20) / sizeof(Branch);
  // A run of forced moves, and then a free one.
  static constexpr size_t kMostPerVisit = 2 * kCellCount;
  static constexpr float kMostLogOdds = 20;

  static Branch& MostPromising(std::span<Branch> branches,
                               uint32_t all_visits) {
    const float exploration = Exploration(all_visits);
    Branch* best = branches.data();
    float best_bound = -kSure;
    for (Branch& branch : branches) {
      const float upper_bound =
          branch.odds + branch.ExplorationBonus(exploration);
      best = upper_bound > best_bound ? &branch : best;
      best_bound = std::max(best_bound, upper_bound);
    }
    return *best;
  }

  static float BestOdds(std::span<const Branch> branches) {
    float best = -kSure;
    for (const Branch& branch : branches) best = std::max(best, branch.odds);
    return best;
  }

  // Before any has been searched, each of the moves adds to the chance.
  static float AnyOdds(std::span<const Branch> branches) {
    float sum = 0;
    for (const Branch& branch : branches) sum += std::exp(branch.odds);
    return std::log(sum);
  }

  std::vector<Branch> branches_;
  MoveFilter filter_;
  GuidePass pass_{};
};

QUBIC_HOT_END
