#include "search/alpha_beta/alpha_beta.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace qubic {
namespace {

// With less to do than this, starting a thread costs more than it gains.
constexpr uint64_t kNodesWorthAThread = 300;

// Adds `amount` to an estimate. A proven score stays as it is.
int Nudged(int score, int amount) {
  return IsEstimate(score) ? score + amount : score;
}

bool Reached(const RootMoves& root, int depth) {
  for (const RootMove& move : root.wanted_moves()) {
    if (move.depth < depth || !move.exact) return false;
  }
  return true;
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
    while (true) {
      const bool finished = SearchAll();
      root_.Rank();
      if (!finished || Reached(root_, depth_)) return finished;
    }
  }

 private:
  bool SearchAll() {
    std::vector<int> leaders;  // The wanted best results so far, descending.
    for (RootMove& move : root_.moves()) {
      const bool leading = leaders.size() < root_.wanted();
      if (!leading && !root_.Contends(move)) continue;
      const int bar = leading ? -kInfinity : leaders.back();
      // The first depth scores every move, to have a fallback for each.
      const bool must_beat_bar = !leading && (depth_ > 1 || !IsEstimate(bar));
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
    if (IsEstimate(bar) && !IsLoss(*result)) {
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
    if (IsEstimate(*result)) {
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

}  // namespace

void AlphaBeta::Begin(const Position& position, int threads,
                      uint64_t expected_nodes) {
  table_.BeginSearch(expected_nodes);
  depth_ = 0;
  target_depth_ = 1;
  workers_.resize(threads);
  for (auto& worker : workers_) {
    if (!worker) worker = QUBIC_HOT(NewTreeSearch)(table_);
    worker->SetRoot(position);
  }
}

bool AlphaBeta::Deepen(RootMoves& root, const Budget& budget,
                       bool with_helpers) {
  if (!midway_ && CaughtUp(root)) target_depth_ = depth_ + 1;
  const bool helped =
      with_helpers && std::min<uint64_t>(budget.nodes / workers_.size(),
                                         nodes()) >= kNodesWorthAThread;
  const size_t threads = helped ? workers_.size() : 1;
  const Budget share = budget.AtMost(budget.nodes / threads);
  helpers_.During([&] {
    // Lazy SMP: a helper searches its own copy of the root, and only what it
    // leaves in the table counts. Every other one starts a ply deeper.
    for (size_t index = 1; index < threads; ++index) {
      TreeSearch& helper = *workers_[index];
      const Budget own{share.deadline, share.LastNode(helper.nodes()),
                       helpers_.stop()};
      int depth = target_depth_ + static_cast<int>(index % 2);
      helpers_.Start([&helper, root, depth, own]() mutable {
        while (depth <= kCellCount && Iteration(helper, root, depth, own).Run())
          ++depth;
      });
    }
    TreeSearch& leader = *workers_.front();
    const Budget own{share.deadline, share.LastNode(leader.nodes()),
                     share.stop};
    midway_ = !Iteration(leader, root, target_depth_, own).Run();
  });
  if (!midway_) depth_ = target_depth_;
  return !midway_;
}

bool AlphaBeta::CaughtUp(const RootMoves& root) const {
  return depth_ > 0 && Reached(root, depth_);
}

uint64_t AlphaBeta::nodes() const {
  uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->nodes();
  return total;
}

}  // namespace qubic
