// Principal variation search, with forced sequences as its quiescence search
// and its move filter.
#include "search/alpha_beta/tree_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "search/alpha_beta/evaluation.h"
#include "search/alpha_beta/move_picker.h"
#include "search/threats/sequence_finder.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN
namespace {

constexpr uint64_t kNodesPerPoll = 64;
constexpr int kMostStoredDepth = 63;

// The table counts plies from the position, and the search from the root.
int Shifted(int score, int plies) {
  if (IsWin(score)) return score + plies;
  return IsLoss(score) ? score - plies : score;
}

// The longest sequence from `ply` that scores more than `score`.
int LongestToBeat(int score, int ply) {
  return std::min(kAnyLength, (kInfinity - score - ply) / 2);
}

int MovesWorthTrying(int depth) { return 6 + 3 * depth * depth; }

int Reduction(int depth, int moves_tried) {
  if (depth < 3 || moves_tried < 3) return 0;
  const int lateness = std::bit_width(static_cast<unsigned>(moves_tried));
  const int height = std::bit_width(static_cast<unsigned>(depth));
  return std::min(depth - 2, lateness * height / 4);
}

// The opponent's forced sequence: none, too long for the window, or fatal.
enum class Danger { kNone, kDistant, kFatal };

// The state of one call of Search.
struct Node {
  const Stars& own;
  const Stars& other;
  int depth;
  int ply;
  Window window;
  int best = -kInfinity;
  Cell best_move = kNoCell;
};

// Aligned, so that the counters of one thread share no cache line with another.
class alignas(128) Worker final : public TreeSearch {
 public:
  explicit Worker(ScoreTable& table) : table_(table) {}

  void SetRoot(const Position& root) override {
    root_ = root;
    history_ = {};
    nodes_ = 0;
    selective_depth_ = 0;
  }

  std::optional<int> SearchMove(Cell move, int depth, Window window,
                                const Budget& budget) override {
    budget_ = &budget;
    finder_.Restart(&budget);
    aborted_ = false;
    next_poll_ = nodes();
    pvs_[1].plies = 0;
    const Stars own = Stars::Of(root_.own());
    const Stars other = Stars::Of(root_.other());
    const int score =
        Contains(WinningCells(own, other), move)
            ? WinAt(1)
            : -Search(other, own.With(move), depth - 1, 1, -window, true);
    ExtendPv(0, move);
    if (Aborted()) return std::nullopt;
    return score;
  }

  std::vector<Cell> pv() const override {
    return {pvs_[0].cells.begin(), pvs_[0].cells.begin() + pvs_[0].plies};
  }
  uint64_t nodes() const override {
    return nodes_.load(std::memory_order_relaxed);
  }
  int selective_depth() const override { return selective_depth_; }

 private:
  bool Aborted() const { return aborted_ || finder_.aborted(); }

  // Counts a node, unless the budget has run out.
  bool Enter(int ply) {
    const uint64_t count = nodes();
    if (count >= next_poll_) {
      aborted_ = count >= budget_->nodes || budget_->Interrupted();
      if (aborted_) return false;
      next_poll_ = std::min(count + kNodesPerPoll, budget_->nodes);
    }
    nodes_.store(count + 1, std::memory_order_relaxed);
    pvs_[ply].plies = 0;
    selective_depth_ = std::max(selective_depth_, ply);
    return true;
  }

  void ExtendPv(int ply, Cell move) {
    const Sequence& rest = pvs_[ply + 1];
    pvs_[ply].cells[0] = static_cast<uint8_t>(move);
    std::copy_n(rest.cells.begin(), rest.plies, pvs_[ply].cells.begin() + 1);
    pvs_[ply].plies = rest.plies + 1;
  }

  // The result means nothing once Aborted(). `may_force` is false when the
  // mover is already known to have no forced sequence.
  int Search(const Stars& own, const Stars& other, int depth, int ply,
             Window window, bool may_force) {
    if (!Enter(ply)) return 0;
    if (const auto score = EndOfGame(own, other, ply)) return *score;
    // Otherwise no win comes before a fork, nor a loss before the opponent's.
    if (WinAt(ply + 3) <= window.alpha) return WinAt(ply + 3);
    if (LossAt(ply + 4) >= window.beta) return LossAt(ply + 4);

    Node node{own, other, depth, ply, window};
    Cell hint = kNoCell;
    if (depth > 0) {
      if (const auto entry = table_.Probe(own.marks, other.marks)) {
        if (Answers(*entry, node)) return Shifted(entry->score, -ply);
        hint = static_cast<Cell>(entry->move);
      }
    }

    if (may_force) TrySequences(node);
    if (node.best < window.beta) {
      if (const Bitboard threats = WinningCells(other, own)) {
        // A forced reply costs no depth.
        const Cell block = First(threats);
        Record(node, block,
               -Search(other, own.With(block), depth, ply + 1, -node.window,
                       true));
      } else if (depth > 0) {
        TryMoves(node, hint);
      } else if (node.best == -kInfinity) {
        // Against a known win, long sequences were not looked for.
        return IsWin(window.alpha) ? window.alpha
                                   : Evaluation(own, other).Value();
      }
    }
    if (depth > 0 && !Aborted()) Store(node, window);
    return node.best;
  }

  // The score if a line cannot be stopped, or none can be made.
  std::optional<int> EndOfGame(const Stars& own, const Stars& other, int ply) {
    Sequence& pv = pvs_[ply];
    if (const Bitboard wins = WinningCells(own, other)) {
      pv.cells[pv.plies++] = static_cast<uint8_t>(First(wins));
      return WinAt(ply + 1);
    }
    if (const Bitboard threats = WinningCells(other, own);
        HasSeveral(threats)) {
      pv.cells[pv.plies++] = static_cast<uint8_t>(First(threats));
      pv.cells[pv.plies++] =
          static_cast<uint8_t>(First(threats & (threats - 1)));
      return LossAt(ply + 2);
    }
    if (LiveCells(own, other) == 0) return 0;
    return std::nullopt;
  }

  bool Answers(ScoreEntry entry, const Node& node) const {
    const int score = Shifted(entry.score, -node.ply);
    // A proof holds at any depth.
    const bool deep_enough = static_cast<int>(entry.depth) >= node.depth;
    if (entry.at_least != 0 && score >= node.window.beta) {
      return deep_enough || IsWin(score);
    }
    return entry.at_most != 0 && score <= node.window.alpha &&
           (deep_enough || IsLoss(score));
  }

  void Store(const Node& node, Window window) {
    table_.Store(
        node.own.marks, node.other.marks,
        {.score = Shifted(node.best, node.ply),
         .move = static_cast<uint32_t>(std::max(node.best_move, 0)),
         .depth = static_cast<uint32_t>(std::min(node.depth, kMostStoredDepth)),
         .at_least = node.best > window.alpha ? 1U : 0U,
         .at_most = node.best < window.beta ? 1U : 0U,
         .generation = 0});
  }

  void Record(Node& node, Cell move, int score) {
    if (score <= node.best) return;
    node.best = score;
    node.best_move = move;
    if (score <= node.window.alpha || score >= node.window.beta) return;
    node.window.alpha = score;
    ExtendPv(node.ply, move);
  }

  // Looks for ever shorter sequences, while a shorter one would change the
  // result within the window.
  void TrySequences(Node& node) {
    while (node.best < node.window.beta &&
           finder_.Find(node.own.marks, node.other.marks,
                        LongestToBeat(node.window.alpha, node.ply))) {
      const Sequence& found = finder_.found();
      selective_depth_ = std::max(selective_depth_, node.ply + found.plies);
      node.best = WinAt(node.ply + found.plies);
      node.best_move = found.cells[0];
      if (node.best >= node.window.beta) return;
      node.window.alpha = node.best;
      pvs_[node.ply] = found;
    }
  }

  // Looks for the opponent's sequence against the mover's marks `own`. If it
  // is short enough to matter, drops all the moves that leave it intact.
  Danger Filter(Node& node, const Stars& own, MovePicker& picker) {
    const Stars& other = node.other;
    if (!finder_.Find(other.marks, own.marks)) return Danger::kNone;
    const int longest = LongestToBeat(-node.window.alpha - 1, node.ply + 1);
    if (finder_.found().length() > longest &&
        !finder_.Find(other.marks, own.marks, longest)) {
      return Danger::kDistant;
    }
    const Sequence& sequence = finder_.found();
    selective_depth_ =
        std::max(selective_depth_, node.ply + 1 + sequence.plies);
    node.best = std::max(node.best, LossAt(node.ply + 1 + sequence.plies));
    picker.KeepOnly(SpoilingCells(sequence, other, own));
    return Danger::kFatal;
  }

  void TryMoves(Node& node, Cell hint) {
    History& history = history_[node.ply % 2];
    MovePicker picker(node.own, node.other, history, hint);
    // A mark never hurts its owner: if a pass is safe, so is every move. Just
    // above the leaves, too few moves need checking for this to pay.
    const bool all_safe =
        node.depth > 1 && Filter(node, node.own, picker) == Danger::kNone;
    const Bitboard threatening = ThreatCells(node.own, node.other);

    Bitboard tried = 0;
    int survivors = 0;  // Moves tried that are not known to lose.
    while (picker.left() != 0) {
      if (survivors >= MovesWorthTrying(node.depth)) return;
      const Cell move = picker.Next();
      const Stars moved = node.own.With(move);
      const bool leaf = node.depth == 1 && !Contains(threatening, move);
      int score = leaf ? -Evaluation(node.other, moved).Value() : kInfinity;
      // A sequence could only make a poor leaf poorer.
      const Danger danger = all_safe || score <= node.window.alpha
                                ? Danger::kNone
                                : Filter(node, moved, picker);
      if (danger == Danger::kDistant || (danger == Danger::kNone && !leaf)) {
        score = SearchChild(node, moved, survivors, danger == Danger::kDistant);
      } else {
        Enter(node.ply + 1);
      }
      if (Aborted()) return;
      if (danger == Danger::kFatal) continue;
      Record(node, move, score);
      if (score >= node.window.beta) {
        history.RecordCutoff(move, tried, node.depth);
        return;
      }
      tried |= Bit(move);
      if (!IsLoss(score)) ++survivors;
    }
  }

  // `moved` is the mover's side after his move.
  int SearchChild(const Node& node, const Stars& moved, int moves_tried,
                  bool may_force) {
    if (node.depth > 1) table_.Prefetch(node.other.marks, moved.marks);
    const auto search = [&](int depth, Window window) {
      return -Search(node.other, moved, depth, node.ply + 1, -window,
                     may_force);
    };
    const int depth = node.depth - 1;
    if (node.best_move == kNoCell) return search(depth, node.window);

    const int alpha = node.window.alpha;
    const int reduction = Reduction(node.depth, moves_tried);
    int score = search(depth - reduction, Window::Above(alpha));
    if (score > alpha && reduction > 0) {
      score = search(depth, Window::Above(alpha));
    }
    if (score > alpha && score < node.window.beta) {
      score = search(depth, node.window);
    }
    return score;
  }

  ScoreTable& table_;
  SequenceFinder finder_;
  std::array<History, 2> history_;  // The root's mover's, and his opponent's.
  Position root_;
  std::array<Sequence, kCellCount + 2> pvs_{};  // The best play from each ply.
  const Budget* budget_ = nullptr;
  std::atomic<uint64_t> nodes_ = 0;
  uint64_t next_poll_ = 0;
  int selective_depth_ = 0;
  bool aborted_ = false;
};

}  // namespace

std::unique_ptr<TreeSearch> NewTreeSearch(ScoreTable& table) {
  return std::make_unique<Worker>(table);
}

QUBIC_HOT_END
