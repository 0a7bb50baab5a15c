#include "search/guide_lessons.h"

#include <algorithm>

#include "engine/position.h"
#include "search/cpu.h"
#include "search/hot/lesson_harvest.h"
#include "search/hot/sequence_query.h"
#include "search/quiet_games.h"
#include "search/random_choice.h"

namespace qubic {
namespace {

constexpr uint64_t kLeastNodes = 128;
constexpr uint64_t kMostNodes = 8192;
// The search by itself would never learn that a move it shuns is good.
constexpr int kRandomMovesAsked = 3;

// Mostly early positions: each game goes on to later ones by itself.
Question RandomQuestion(std::mt19937_64& random) {
  QuietGames games(random());
  const int most_marks = games.Between(0, 47);
  const Position position =
      games.Next(std::min(games.Between(0, 33), most_marks));
  return {position.own(), position.other(), random() % 2 == 0};
}

}  // namespace

void CollectLessons(Inquiry& inquiry, uint64_t nodes, std::mt19937_64& random,
                    std::vector<Lesson>& lessons) {
  const uint64_t last_node = inquiry.nodes() + nodes;
  while (inquiry.nodes() < last_node) {
    // Each doubling of the allowance is half as likely, so all get equal time.
    uint64_t allowance = kLeastNodes;
    while (allowance < kMostNodes && random() % 2 == 0) allowance *= 2;
    Question question = RandomQuestion(random);
    while (inquiry.nodes() < last_node) {
      const Bitboard moves =
          QUBIC_HOT(FilterMoves)({question.own, question.other, Player::kX})
              .safe;
      if (moves == 0) break;
      inquiry.Clear();
      inquiry.Ask(question, {.nodes = inquiry.nodes() + allowance});
      for (int asked = 0; asked < kRandomMovesAsked; ++asked) {
        inquiry.Ask(question.After(AnyOf(moves, random)),
                    {.nodes = inquiry.nodes() + allowance / 16});
      }
      const Cell move =
          QUBIC_HOT(HarvestLessons)(inquiry, question, random, lessons);
      if (move == kNoCell) break;
      question =
          question.After(random() % 6 == 0 ? AnyOf(moves, random) : move);
    }
  }
}

}  // namespace qubic
