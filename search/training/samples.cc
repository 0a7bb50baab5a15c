#include "search/training/samples.h"

#include <algorithm>

#include "engine/formats/words.h"
#include "engine/position.h"
#include "engine/random_choice.h"
#include "search/support/cpu_path.h"
#include "search/teaching/quiet_games.h"
#include "search/threats/sequence_query.h"
#include "search/training/sample_collector.h"

namespace qubic {
namespace {

constexpr uint64_t kLeastNodes = 256;
constexpr uint64_t kMostNodes = 16384;
// The search by itself would never learn that a move it shuns is good.
constexpr int kRandomMovesAsked = 3;
constexpr int kFarthestHorizon = 16;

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
      const Bitboard moves =
          QUBIC_HOT(FilterMoves)({question.own, question.other, Player::kX})
              .safe;
      if (moves == 0) break;
      dfpn.Clear();
      dfpn.Search(question, {.nodes = allowance});
      for (int asked = 0; asked < kRandomMovesAsked; ++asked) {
        dfpn.Search(question.After(AnyOf(moves, random)),
                    {.nodes = allowance / 16});
      }
      const Cell move =
          QUBIC_HOT(SampleSearchTree)(dfpn, question, random, samples);
      if (move == kNoCell) break;
      question =
          question.After(random() % 6 == 0 ? AnyOf(moves, random) : move);
    }
  }
  return samples;
}

}  // namespace qubic
