#include "search/training/sample_collector.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/random_choice.h"
#include "search/guide/guide.h"
#include "search/solve/expansion.h"
#include "search/solve/short_search.h"
#include "search/threats/move_filter.h"
#include "search/training/exact_math.h"
#include "search/training/race.h"

QUBIC_HOT_BEGIN
namespace {

// Nodes with less effort than this are so many that only some become samples.
constexpr float kEffortAlwaysKept = 32;
constexpr size_t kAlternativesAsked = 3;
// How much the lesser moves add to the best one's log-odds. Were their results
// independent, it would be about 1.
constexpr float kBlend = 0.75F;
// Finite bounds keep the arithmetic simple.
constexpr float kSureLogOdds = 20;
constexpr float kMostSize = 30;

// Small proofs are cheap to repeat. With a horizon, races teach nothing more.
bool IsWorthARace(const ProofNode& node, const ProofState& state) {
  return !node.bounded() && state.answer == Answer::kSuccess &&
         state.effort >= 3 && state.effort < 400;
}

// What is expected of a question, or of a move. Sizes are log2 of the proof's.
struct Outlook {
  float log_odds;
  float success_size;
  float failure_size;
  bool answered;

  static Outlook OfAnswered(const ProofState& state) {
    const float size = exact::Log2(state.effort);
    return {state.answer == Answer::kSuccess ? kSureLogOdds : -kSureLogOdds,
            size, size, true};
  }
  // From the question after a move, to that move.
  Outlook Reversed() const {
    return {-log_odds, failure_size, success_size, answered};
  }
};

// The moves of one node.
struct MoveOutlooks {
  Bitboard searched = 0;
  std::array<Outlook, kCellCount> outlooks = {};
};

class Collector {
 public:
  Collector(Dfpn& dfpn, std::mt19937_64& random,
            std::vector<TrainingSample>& samples)
      : dfpn_(dfpn), random_(random), samples_(samples) {}

  Cell From(const Question& root) {
    const std::optional<ProofState> state = Find(root);
    if (!state || filter_.SequenceStart(ProofNode::Of(root)) != kNoCell)
      return kNoCell;
    const bool answered = Visit(ProofNode::Of(root), *state, true).answered;
    // These come last, since they clear the table.
    for (const auto& [question, moves] : races_) {
      if (const auto sample = Race(dfpn_, question, moves, random_))
        samples_.push_back(*sample);
    }
    return answered ? kNoCell : favourite_;
  }

 private:
  std::optional<ProofState> Find(const Question& question) const {
    ProofState state;
    if (!dfpn_.table().Find(question, ProofTable::Hash(question), state)) {
      return std::nullopt;
    }
    return state;
  }

  void Ask(const Question& question, float nodes) {
    dfpn_.Search(question, {.nodes = static_cast<uint64_t>(nodes)});
  }

  // Works out the node's outlook, and if `sampling`, keeps samples on the way.
  Outlook Visit(const ProofNode& node, const ProofState& state, bool sampling) {
    const bool answered = state.answer != Answer::kOpen;
    if (answered && (!sampling || state.effort <= 1 ||
                     node.horizon <= ShortSearch::kMostHorizon)) {
      return Outlook::OfAnswered(state);
    }
    const std::pair key(node.own.marks, node.other.marks);
    if (const auto seen = seen_.find(key); seen != seen_.end()) {
      return seen->second;
    }

    const Bitboard live = node.useful_cells();
    const Bitboard block = WinningCells(node.other, node.own);
    bool kept = sampling && block == 0 &&
                Uniform(random_) * kEffortAlwaysKept < state.effort;
    Bitboard moves = block != 0 ? block : live;
    if (!answered) {
      moves = state.open.safe_moves;
    } else if (kept) {
      moves = filter_.Candidates(node, live, 0);
    }
    kept = kept && HasSeveral(moves);
    Expansion expansion(node, moves);
    MoveOutlooks known;
    Bitboard alternatives = 0;
    if (kept && state.answer != Answer::kFailure) {
      alternatives = AskAlternatives(node, moves, expansion, state.effort);
    } else if (!answered && !HasSeveral(moves)) {
      // The guide has no opinion on a forced move, so it has to be searched.
      Ask(expansion.QuestionAfter(First(moves)), 1);
    }

    for (const Cell move : CellsOf(expansion.open())) {
      const auto next = Find(expansion.QuestionAfter(move));
      if (!next) continue;
      known.searched |= Bit(move);
      const Outlook outlook = Visit(expansion.NodeAfter(move), *next,
                                    sampling && !Contains(alternatives, move));
      known.outlooks[move] =
          expansion.KeepsTurn(move) ? outlook : outlook.Reversed();
      expansion.Learn(move, *next);
    }
    if (kept && known.searched != 0) Keep(node.question(), moves, known);
    if (kept && IsWorthARace(node, state))
      races_.emplace_back(node.question(), moves);
    if (answered) return seen_[key] = Outlook::OfAnswered(state);
    return seen_[key] = expansion.answered()
                            ? Outlook::OfAnswered(expansion.Conclusion())
                            : BackUp(node, moves, expansion, known);
  }

  // Runs the guide, and takes its estimates for the moves that were not
  // searched.
  void Guess(const ProofNode& node, Bitboard moves, MoveOutlooks& known) {
    pass_.Run(dfpn_.guide(node.bounded()), node, moves);
    for (const Cell move : CellsOf(moves & ~known.searched)) {
      known.outlooks[move] = {pass_.outputs[kLogOdds][move],
                              pass_.outputs[kSuccessSize][move],
                              pass_.outputs[kFailureSize][move], false};
    }
  }

  // The search stops at the first move that will do, and so would never show
  // that another is better. This tries a few more, and returns them.
  Bitboard AskAlternatives(const ProofNode& node, Bitboard moves,
                           const Expansion& expansion, float effort) {
    Bitboard untried = expansion.open();
    for (const Cell move : CellsOf(untried)) {
      if (Find(expansion.QuestionAfter(move))) untried &= ~Bit(move);
    }
    Bitboard alternatives = 0;
    const NumbersOfEachMove numbers =
        EstimateMoves(dfpn_.guide(node.bounded()), node.question(), moves);
    for (const Cell move : Favourites(numbers, untried, kAlternativesAsked,
                                      /*noise=*/6, random_)) {
      alternatives |= Bit(move);
      Ask(expansion.QuestionAfter(move), 4 + std::min(effort / 10, 50.0F));
    }
    return alternatives;
  }

  void Keep(const Question& question, Bitboard moves,
            const MoveOutlooks& known) {
    TrainingSample sample{question, moves, {}, 0};
    Bitboard left = known.searched;
    while (left != 0 && sample.label_count < TrainingSample::kMostLabels) {
      const Cell move = AnyOf(left, random_);
      left &= ~Bit(move);
      const Outlook& outlook = known.outlooks[move];
      sample.labels[sample.label_count++] = {
          exact::Chance(outlook.log_odds), outlook.success_size,
          outlook.failure_size, static_cast<int16_t>(move), outlook.answered};
    }
    samples_.push_back(sample);
  }

  // An open node's outlook, from its moves'. Those that were not searched get
  // the guide's estimates.
  Outlook BackUp(const ProofNode& node, Bitboard moves,
                 const Expansion& expansion, MoveOutlooks& known) {
    const Bitboard open = expansion.open();
    auto& outlooks = known.outlooks;
    if ((open & ~known.searched) != 0 && HasSeveral(moves)) {
      Guess(node, moves, known);
    }
    float best_odds = -kNever;
    float best_appeal = -kNever;
    for (const Cell move : CellsOf(open)) {
      best_odds = std::max(best_odds, outlooks[move].log_odds);
      const float appeal = outlooks[move].log_odds + 1.5F * Uniform(random_);
      if (appeal > best_appeal) favourite_ = move;
      best_appeal = std::max(best_appeal, appeal);
    }
    float weights = 0;
    float weighted_sizes = 0;
    for (const Cell move : CellsOf(open)) {
      const float weight = exact::Exp2((outlooks[move].log_odds - best_odds) /
                                       (kBlend * exact::kLn2));
      weights += weight;
      weighted_sizes += weight * outlooks[move].success_size;
    }
    float failure_nodes = 0;
    const Bitboard refuted = known.searched & ~open;
    for (const Cell move : CellsOf(open | refuted)) {
      failure_nodes += exact::Exp2(outlooks[move].failure_size);
    }
    const auto size_above = [](float nodes) {
      return std::min(exact::Log2(1 + nodes), kMostSize);
    };
    return {best_odds + kBlend * exact::kLn2 * exact::Log2(weights),
            size_above(exact::Exp2(weighted_sizes / weights)),
            size_above(failure_nodes), false};
  }

  Dfpn& dfpn_;
  std::mt19937_64& random_;
  std::vector<TrainingSample>& samples_;
  absl::flat_hash_map<std::pair<Bitboard, Bitboard>, Outlook> seen_;
  std::vector<std::pair<Question, Bitboard>> races_;  // With their safe moves.
  MoveFilter filter_;
  GuidePass pass_{};
  Cell favourite_ = kNoCell;  // Of the open node that was finished last.
};

}  // namespace

Cell SampleSearchTree(Dfpn& dfpn, const Question& root, std::mt19937_64& random,
                      std::vector<TrainingSample>& samples) {
  return Collector(dfpn, random, samples).From(root);
}

QUBIC_HOT_END
