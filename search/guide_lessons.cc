#include "search/guide_lessons.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/position.h"
#include "search/cpu.h"
#include "search/hot/guide_training.h"
#include "search/hot/sequence_query.h"
#include "search/quiet_games.h"
#include "search/random_choice.h"

namespace qubic {
namespace {

using Random = std::mt19937_64;

Bitboard SafeMoves(const Question& question) {
  return QUBIC_HOT(FilterMoves)({question.own, question.other, Player::kX})
      .safe;
}

// Mostly early positions: each walk goes on to later ones by itself.
Question RandomQuestion(Random& random) {
  QuietGames games(random());
  const int most_marks = games.Between(0, 47);
  const Position position =
      games.Next(std::min(games.Between(0, 35), most_marks));
  return {position.own(), position.other(), random() % 2 == 0};
}

Lesson::Label LabelOf(Cell move, const ProofState& next) {
  if (next.answer != Answer::kOpen) {
    return {next.answer == Answer::kFailure ? 1.0F : 0.0F,
            std::log2(next.effort), static_cast<int16_t>(move), true};
  }
  const Costs costs = next.costs();
  return {costs.success / (costs.success + costs.failure),
          std::log2(next.effort / 2 + std::min(costs.success, costs.failure)),
          static_cast<int16_t>(move), false};
}

// Labels the guide's favourites and, in turn with them, moves at random.
Lesson Study(Inquiry& inquiry, const Question& question, Bitboard moves,
             uint64_t nodes_per_move, Random& random) {
  Lesson lesson{question, moves, {}, 0};
  const auto costs = QUBIC_HOT(EstimateMoves)(inquiry.guide(), question, moves);
  const uint64_t last_node = inquiry.nodes() + 3 * nodes_per_move;
  while (moves != 0 && lesson.label_count < Lesson::kMostLabels &&
         inquiry.nodes() < last_node) {
    Cell move = AnyOf(moves, random);
    if (lesson.label_count % 2 == 0) {
      for (const Cell rival : CellsOf(moves)) {
        if (costs[rival].success < costs[move].success) move = rival;
      }
    }
    moves &= ~Bit(move);
    const Budget budget{.nodes = inquiry.nodes() + nodes_per_move};
    lesson.labels[lesson.label_count++] =
        LabelOf(move, inquiry.Ask(question.After(move), budget));
  }
  return lesson;
}

// Where a search would mostly go: to the cheapest success, or else to one of
// the failures that take longest to show.
Cell NextMove(const Lesson& lesson, Random& random) {
  const std::span labels(lesson.labels.data(), lesson.label_count);
  if (random() % 8 == 0) return labels[random() % labels.size()].move;
  Cell best = kNoCell;
  float best_appeal = -kNever;
  for (const Lesson::Label& label : labels) {
    const float appeal =
        (label.chance > 0.5F ? 100 - label.log_size : label.log_size / 2) +
        3 * Uniform(random);
    if (appeal > best_appeal) {
      best_appeal = appeal;
      best = label.move;
    }
  }
  return best;
}

}  // namespace

void CollectLessons(Inquiry& inquiry, uint64_t nodes, uint64_t hardest,
                    Random& random, std::vector<Lesson>& lessons) {
  const uint64_t last_node = inquiry.nodes() + nodes;
  while (inquiry.nodes() < last_node) {
    inquiry.Clear();
    // Each doubling of the allowance is half as likely, so all get equal time.
    uint64_t nodes_per_move = std::min<uint64_t>(64, hardest);
    while (2 * nodes_per_move <= hardest && random() % 2 == 0)
      nodes_per_move *= 2;
    Question question = RandomQuestion(random);
    for (Bitboard moves = SafeMoves(question); moves != 0;
         moves = SafeMoves(question)) {
      const ProofState state =
          inquiry.Ask(question, {.nodes = inquiry.nodes() + 1});
      if (state.answer != Answer::kOpen && state.effort <= 1) break;
      Cell move = First(moves);
      if (HasSeveral(moves)) {
        lessons.push_back(
            Study(inquiry, question, moves, nodes_per_move, random));
        move = NextMove(lessons.back(), random);
      }
      question = question.After(move);
    }
  }
}

}  // namespace qubic
