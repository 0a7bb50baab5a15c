#include "search/lookahead/lookahead.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "search/lookahead/odds_tree.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN
namespace {

using Branch = OddsTree::Branch;

// Choosing a root move costs about as much as a visit.
constexpr int kVisitsPerChoice = 4;
// The favourite is chosen by a lower confidence bound, with this factor.
constexpr float kCaution = 1.5F;

float Logistic(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

// Each move has a tree for holding and one for winning.
class TwoTrees final : public Lookahead {
 public:
  void Begin() override {
    tree_.Clear();
    hold_ = win_ = {};
    nodes_ = 0;
    finished_ = false;
  }

  void Search(const RootMoves& root, const Budget& budget) override {
    Step step;
    for (uint64_t done = 0; done < budget.nodes && !finished_; ++done) {
      if (nodes() == 0) {
        ExpandRoot(root.position());
      } else {
        if (step.branch == nullptr || step.branch->sure() ||
            done % kVisitsPerChoice == 0) {
          if (budget.Interrupted()) return;
          step = NextStep(root);
        }
        finished_ = step.branch == nullptr || tree_.full();
        if (finished_) return;
        tree_.Visit(*step.branch, step.goal->node, false);
      }
      nodes_.store(nodes() + 1, std::memory_order_relaxed);
    }
  }

  bool finished() const override { return finished_; }

  Cell Favourite(const RootMoves& root) const override {
    Cell favourite = kNoCell;
    float most = 0;
    for (const RootMove& move : root.moves()) {
      if (hold_.branches[move.cell] == nullptr) continue;
      const float chances = Expected(move, -kCaution, -kCaution);
      if (chances > most) favourite = move.cell;
      most = std::max(most, chances);
    }
    return favourite;
  }

  uint64_t nodes() const override {
    return nodes_.load(std::memory_order_relaxed);
  }

 private:
  struct GoalTree {
    ProofNode node = {};
    std::array<Branch*, kCellCount> branches = {};  // Null for an unsafe move.

    // With the move's exploration bonus, which is a penalty if `exploration` is
    // negative. What is proven comes first.
    float Chance(const RootMove& move, float exploration) const {
      const Value needed = node.attacking ? Value::kWin : Value::kDraw;
      if (move.value.at_least >= needed) return 1;
      const Branch* branch = branches[move.cell];
      if (move.value.at_most < needed || branch == nullptr) return 0;
      if (branch->sure()) return branch->odds > 0 ? 1 : 0;
      return Logistic(branch->odds + branch->ExplorationBonus(exploration));
    }
  };

  struct Step {
    const GoalTree* goal = nullptr;
    Branch* branch = nullptr;
  };

  void ExpandRoot(const Position& position) {
    for (const bool attacking : {false, true}) {
      GoalTree& goal = attacking ? win_ : hold_;
      goal.node = ProofNode::Of({position.own(), position.other(), attacking});
      for (Branch& branch : tree_.Expand(goal.node)) {
        goal.branches[branch.move] = &branch;
      }
    }
  }

  // The two trees may disagree, so holding counts only where the win fails.
  float Expected(const RootMove& move, float hold_exploration,
                 float win_exploration) const {
    const float win = win_.Chance(move, win_exploration);
    return win + (1 - win) * hold_.Chance(move, hold_exploration) / 2;
  }

  // The move that could be best, in the tree where its chance is less certain.
  Step NextStep(const RootMoves& root) const {
    const float exploration =
        OddsTree::Exploration(static_cast<uint32_t>(nodes()));
    const RootMove* best = nullptr;
    float best_bound = 0;
    for (const RootMove& move : root.moves()) {
      const float upper_bound = Expected(move, exploration, exploration);
      if (upper_bound > best_bound) best = &move;
      best_bound = std::max(best_bound, upper_bound);
    }
    if (best == nullptr) return {};
    const float hold_spread =
        best_bound - Expected(*best, -exploration, exploration);
    const float win_spread =
        best_bound - Expected(*best, exploration, -exploration);
    if (std::max(hold_spread, win_spread) <= 0) return {};
    const GoalTree& goal = win_spread >= hold_spread ? win_ : hold_;
    return {&goal, goal.branches[best->cell]};
  }

  OddsTree tree_;
  GoalTree hold_;
  GoalTree win_;
  std::atomic<uint64_t> nodes_ = 0;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<Lookahead> NewLookahead() {
  return std::make_unique<TwoTrees>();
}

QUBIC_HOT_END
