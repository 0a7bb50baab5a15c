#include "search/alpha_beta/alpha_beta.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "search/alpha_beta/tree_score.h"

namespace qubic {
namespace {

// With less to do than this, starting a thread costs more than it gains.
constexpr uint64_t kNodesWorthAThread = 300;

// Adds `amount` to an estimate. A proven score stays as it is.
int Nudged(int score, int amount) {
  return IsWin(score) || IsLoss(score) ? score : score + amount;
}

// One thread's pass over the root moves at one depth.
class Iteration {
 public:
  Iteration(TreeSearch& worker, RootMoves& root, int depth,
            const Budget& budget)
      : worker_(worker), root_(root), depth_(depth), budget_(budget) {}

  // Returns whether it finished.
  bool Run() {
    root_.Rank();
    bool finished = true;
    while (finished) {
      finished = SearchAll();
      root_.Rank();
      if (AlphaBeta::Reached(root_, depth_)) break;
    }
    return finished;
  }

 private:
  bool SearchAll() {
    std::vector<int> leaders;  // The wanted best results so far, descending.
    for (RootMove& move : root_.moves()) {
      const bool leading = leaders.size() < root_.wanted();
      if (!leading && !root_.Contends(move)) continue;
      const int bar = leading ? -kInfinity : leaders.back();
      // The first depth scores every move, to have a fallback for each.
      const bool must_beat_bar =
          !leading && (depth_ > 1 || IsWin(bar) || IsLoss(bar));
      if (!(must_beat_bar ? Challenge(move, bar) : Measure(move, leading))) {
        return false;
      }
      const int result = std::max(root_.Prospect(move, move.result), bar);
      leaders.insert(std::upper_bound(leaders.begin(), leaders.end(), result,
                                      std::greater<>()),
                     result);
      leaders.resize(std::min(leaders.size(), root_.wanted()));
      if (leaders.size() == root_.wanted()) HoldBackStale(leaders.back());
    }
    return true;
  }

  // Scores from different depths do not compare, so a move must be searched
  // again before it may overtake.
  void HoldBackStale(int bar) {
    if (IsLoss(bar)) return;
    for (RootMove& move : root_.moves()) {
      if (move.depth < depth_) move.estimate = std::min(move.estimate, bar - 1);
    }
  }

  // Finds the move's score if it is above `bar`.
  bool Challenge(RootMove& move, int bar) {
    if (move.depth == depth_ && (move.exact || move.result <= bar)) return true;
    const std::optional<int> result = Search(move, Window::Above(bar));
    if (!result) return false;
    if (*result > bar) return Measure(move, false);
    if (!IsWin(bar) && !IsLoss(bar) && !IsLoss(*result)) {
      move.estimate = std::min(*result, bar - 1);
    }
    Finish(move, *result, false);
    return true;
  }

  // Finds the move's score. The first window tells no lengths apart, as finding
  // shortest sequences is expensive and seldom needed.
  bool Measure(RootMove& move, bool leading) {
    if (move.depth == depth_ && move.exact) return true;
    std::optional<int> result = Search(move, {-kDecisive, kDecisive});
    if (result && IsWin(*result)) {
      result = Search(move, {*result - 1, kInfinity});
    } else if (result && IsLoss(*result)) {
      if (!leading && !root_.Contends(move)) {
        Finish(move, *result, false);
        return true;
      }
      result = Search(move, {-kInfinity, *result + 1});
    }
    if (!result) return false;
    if (!IsWin(*result) && !IsLoss(*result)) {
      move.estimate = *result;
      move.measured = {*result, depth_};
    }
    // A line that ends the game is worth more than one that does not.
    if (!move.plies || *move.plies == PliesOf(*result)) move.pv = worker_.pv();
    Finish(move, *result, true);
    return true;
  }

  std::optional<int> Search(RootMove& move, Window window) {
    const std::optional<int> result = worker_.SearchMove(
        move.cell, depth_,
        {Nudged(window.alpha, -move.noise), Nudged(window.beta, -move.noise)},
        budget_);
    if (!result) return result;
    if (window.ProvesWin(*result) || window.ProvesLoss(*result)) {
      move.LearnLength(IsWin(*result) ? Value::kWin : Value::kLoss,
                       PliesOf(*result));
    }
    return Nudged(*result, move.noise);
  }

  void Finish(RootMove& move, int result, bool exact) const {
    move.depth = depth_;
    move.result = result;
    move.exact = exact;
  }

  TreeSearch& worker_;
  RootMoves& root_;
  int depth_;
  const Budget& budget_;
};

// Lazy SMP: a helper searches its own copy of the root, and only what it leaves
// in the table counts. Every other one starts a ply deeper.
void Help(TreeSearch& worker, RootMoves& root, int depth,
          const Budget& budget) {
  while (depth <= kCellCount && Iteration(worker, root, depth, budget).Run()) {
    ++depth;
  }
}

}  // namespace

void AlphaBeta::Begin(const Position& position, int threads) {
  workers_.resize(threads);
  for (auto& worker : workers_) {
    if (!worker) worker = QUBIC_HOT(NewTreeSearch)(table_);
    worker->SetRoot(position);
  }
}

bool AlphaBeta::Search(RootMoves& root, int depth, const Budget& budget,
                       bool with_helpers) {
  uint64_t share = budget.nodes / workers_.size();
  const bool alone =
      !with_helpers || std::min(share, nodes()) < kNodesWorthAThread;
  if (alone) share = budget.nodes;
  const auto budget_of = [&](const TreeSearch& worker) {
    Budget own = budget;
    own.nodes = Budget{.nodes = share}.LastNode(worker.nodes());
    return own;
  };

  bool finished = false;
  helpers_.During([&] {
    for (size_t index = 1; index < workers_.size() && !alone; ++index) {
      Budget own = budget_of(*workers_[index]);
      own.stop = helpers_.stop();
      helpers_.Start(
          [&worker = *workers_[index], root, depth, index, own]() mutable {
            Help(worker, root, depth + static_cast<int>(index % 2), own);
          });
    }
    TreeSearch& leader = *workers_.front();
    const Budget own = budget_of(leader);
    finished = Iteration(leader, root, depth, own).Run();
  });
  return finished;
}

bool AlphaBeta::Reached(const RootMoves& root, int depth) {
  for (const RootMove& move : root.wanted_moves()) {
    if (move.depth < depth || !move.exact) return false;
  }
  return true;
}

uint64_t AlphaBeta::nodes() const {
  uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->nodes();
  return total;
}

}  // namespace qubic
