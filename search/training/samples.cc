#include "search/training/samples.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/position.h"
#include "engine/random_choice.h"
#include "search/guide/guide.h"
#include "search/guide/guide_estimates.h"
#include "search/solve/expansion.h"
#include "search/solve/short_search.h"
#include "search/teaching/quiet_games.h"
#include "search/threats/move_filter.h"
#include "search/threats/sequence_query.h"
#include "search/training/exact_math.h"

QUBIC_HOT_BEGIN
namespace {

constexpr uint64_t kLeastNodes = 256;
constexpr uint64_t kMostNodes = 16384;
// The search by itself would never learn that a move it shuns is good.
constexpr int kRandomMovesAsked = 3;
constexpr int kFarthestHorizon = 16;

// Nodes with less effort than this are so many that only some become samples.
constexpr float kEffortAlwaysKept = 32;
constexpr size_t kAlternativesAsked = 3;
constexpr size_t kRunners = 4;
constexpr float kMostRaceNodes = 1000;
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

// Reads samples out of a search that the solver has made, and searches a little
// more where that makes them better.
class Collector {
 public:
  Collector(Dfpn& dfpn, std::mt19937_64& random,
            std::vector<TrainingSample>& samples)
      : dfpn_(dfpn), random_(random), samples_(samples) {}

  // Returns a move that looks good at `root`, or kNoCell if it is answered.
  Cell From(const Question& root) {
    const std::optional<ProofState> state = Find(root);
    if (!state || filter_.SequenceStart(ProofNode::Of(root)) != kNoCell)
      return kNoCell;
    const bool answered = Visit(ProofNode::Of(root), *state, true).answered;
    // These come last, since they clear the table.
    for (const auto& [question, moves] : races_) Race(question, moves);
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

  std::optional<bool> Ask(const Question& question, float nodes) {
    return dfpn_.Search(question, {.nodes = static_cast<uint64_t>(nodes)})
        .succeeds();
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

  // The `count` moves `among` the safe ones that look cheapest to the guide,
  // once each one's number has been doubled up to `noise` times.
  std::vector<Cell> Favourites(const Question& question, Bitboard safe_moves,
                               Bitboard among, size_t count, float noise) {
    NumbersOfEachMove numbers =
        EstimateMoves(dfpn_.guide(question.bounded()), question, safe_moves);
    std::vector<Cell> favourites;
    favourites.reserve(Count(among));
    for (const Cell move : CellsOf(among)) {
      numbers[move].success *= exact::Exp2(noise * Uniform(random_));
      favourites.push_back(move);
    }
    std::ranges::sort(favourites, {}, [&](Cell move) {
      return std::pair(numbers[move].success, move);
    });
    favourites.resize(std::min(favourites.size(), count));
    return favourites;
  }

  // Measures which of a few moves is the cheapest to prove good, each from an
  // empty table. The size of a proof says that only roughly: it leaves out the
  // transpositions, and the work that was lost on the way. There is no sample
  // if none succeeds in time.
  void Race(const Question& question, Bitboard safe_moves) {
    const ProofNode node = ProofNode::Of(question);
    const Expansion expansion(node, safe_moves);
    TrainingSample sample{question, safe_moves, {}, 0, /*raced=*/true};
    float least = kNever;
    for (const Cell move : Favourites(question, safe_moves, expansion.open(),
                                      kRunners, /*noise=*/1)) {
      dfpn_.Clear();
      const uint64_t nodes_before = dfpn_.nodes();
      const std::optional<bool> succeeds = Ask(
          expansion.QuestionAfter(move), std::min(2 * least, kMostRaceNodes));
      const auto nodes = static_cast<float>(dfpn_.nodes() - nodes_before);
      const bool good = succeeds == expansion.KeepsTurn(move);
      if (good) least = std::min(least, nodes);
      sample.labels[sample.label_count++] = {
          good ? 1.0F : 0, succeeds ? nodes : 1.5F * nodes, 0,
          static_cast<int16_t>(move), succeeds.has_value()};
    }
    if (least == kNever) return;
    for (TrainingSample::Label& label : sample.labels) {
      // After a move that will not do, one that will is still to be found.
      const float rest = (1 - label.chance) * 1.3F * least;
      label.success_size = exact::Log2(2 + label.success_size + rest);
    }
    samples_.push_back(sample);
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
    for (const Cell move : Favourites(node.question(), moves, untried,
                                      kAlternativesAsked, /*noise=*/6)) {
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
      pass_.Run(dfpn_.guide(node.bounded()), node, moves);
      for (const Cell move : CellsOf(open & ~known.searched)) {
        outlooks[move] = {pass_.outputs[kLogOdds][move],
                          pass_.outputs[kSuccessSize][move],
                          pass_.outputs[kFailureSize][move], false};
      }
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

// A game goes on to later positions by itself, so most begin early.
Question RandomQuestion(bool even, std::mt19937_64& random) {
  QuietGames games(random());
  const int most_marks = games.Between(0, 47);
  const Position position = games.Next(
      even ? games.Between(4, 16) : std::min(games.Between(0, 33), most_marks));
  return {position.own(), position.other(), random() % 2 == 0};
}

// Whether a glance suggests that either side wins.
bool LooksDecided(Dfpn& dfpn, const Question& question) {
  const auto glance = [&](bool attacking) {
    return dfpn.Search({question.own, question.other, attacking}, {.nodes = 24})
        .costs();
  };
  dfpn.Clear();
  const ProofNumbers win = glance(true);
  const ProofNumbers hold = glance(false);
  return win.success < win.failure || hold.failure < hold.success;
}

// A side that is likely to win, with the first horizon that is not quickly seen
// to be too near for that, or one a little further off.
Question RandomBoundedQuestion(Dfpn& dfpn, uint64_t allowance,
                               std::mt19937_64& random) {
  QuietGames games(random());
  const int most_marks = games.Between(2, 30);
  const Position position =
      games.Next(std::min(games.Between(0, 14), most_marks));
  Question question{position.own(), position.other(), true, kFarthestHorizon};
  dfpn.Clear();
  const ProofNumbers numbers =
      dfpn.Search(question, {.nodes = kLeastNodes}).costs();
  question.attacking = numbers.success < numbers.failure;
  for (question.horizon = 5; question.horizon < kFarthestHorizon;
       ++question.horizon) {
    const auto succeeds =
        dfpn.Search(question, {.nodes = allowance / 4}).succeeds();
    if (succeeds != !question.attacking) break;
  }
  question.horizon += std::min(games.Between(0, 4), games.Between(0, 4));
  return question;
}

}  // namespace

std::vector<TrainingSample> CollectSamples(Dfpn& dfpn, uint64_t nodes,
                                           bool bounded,
                                           std::mt19937_64& random) {
  std::vector<TrainingSample> samples;
  const uint64_t last_node = dfpn.nodes() + nodes;
  while (dfpn.nodes() < last_node) {
    // Each doubling of the allowance is half as likely, so all get equal time.
    uint64_t allowance = kLeastNodes;
    while (allowance < kMostNodes && random() % 2 == 0) allowance *= 2;
    // Random games are seldom drawn, but draws take most of the solver's time.
    // So most games are likely to be dropped once they no longer look even.
    const bool even = !bounded && random() % 5 != 0;
    Question question = bounded ? RandomBoundedQuestion(dfpn, allowance, random)
                                : RandomQuestion(even, random);
    while (dfpn.nodes() < last_node && question.horizon > 1) {
      if (even && LooksDecided(dfpn, question) && random() % 5 != 0) break;
      const Bitboard moves = FilterMoves({question.own, question.other}).safe;
      if (moves == 0) break;
      dfpn.Clear();
      dfpn.Search(question, {.nodes = allowance});
      for (int asked = 0; asked < kRandomMovesAsked; ++asked) {
        dfpn.Search(question.After(AnyOf(moves, random)),
                    {.nodes = allowance / 16});
      }
      const Cell move = Collector(dfpn, random, samples).From(question);
      if (move == kNoCell) break;
      question =
          question.After(random() % 6 == 0 ? AnyOf(moves, random) : move);
    }
  }
  return samples;
}

QUBIC_HOT_END
