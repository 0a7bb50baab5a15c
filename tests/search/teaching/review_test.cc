// Verdicts, their reasons and their lines, against minimax.
#include "search/teaching/review.h"

#include <set>
#include <string>
#include <vector>

#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "search/teaching/plausible_games.h"
#include "tests/support/naive.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::HasSubstr;

review::Finding TrueFinding(const Position& position) {
  const auto value = static_cast<Value>(Minimax(position));
  for (const Cell move : CellsOf(position.legal_moves())) {
    if (static_cast<Value>(-Minimax(position.After(move))) == value) {
      return {{value, value}, move};
    }
  }
  return {{value, value}, kNoCell};
}

// With some values hidden, every claim must still be true.
TEST(Review, ClaimsOnlyWhatMinimaxConfirms) {
  Random random(12);
  int mistakes = 0;
  int losing_moves = 0;
  for (int i = 0; i < 60; ++i) {
    Game game(i % 2 == 0 ? RandomPosition(random, 56)
                         : RandomQuietPosition(random, 56));
    std::vector<review::Finding> findings;
    while (true) {
      findings.push_back(random() % 4 == 0 ? review::Finding()
                                           : TrueFinding(game.position()));
      if (game.position().finished()) break;
      ASSERT_TRUE(game.Play(AnyOf(game.position().empty(), random)).ok());
    }
    const review::Review review = review::Judge(game, findings);
    for (size_t n = 0; n < review.moves.size(); ++n) {
      const review::MoveVerdict& verdict = review.moves[n];
      const Position position = game.PositionAfter(n);
      const auto before = static_cast<Value>(Minimax(position));
      const auto after =
          static_cast<Value>(-Minimax(position.After(verdict.move)));
      EXPECT_TRUE(verdict.before.at_least <= before &&
                  before <= verdict.before.at_most);
      EXPECT_TRUE(verdict.after.at_least <= after &&
                  after <= verdict.after.at_most);
      EXPECT_TRUE(!verdict.mistake() || after < before);
      if (verdict.better() != kNoCell) {
        ++mistakes;
        EXPECT_GT(-Minimax(position.After(verdict.better())),
                  static_cast<int>(after));
      }
      if (review.losing_move_known && review.won_after == n + 1) {
        ++losing_moves;
        EXPECT_EQ(after, Value::kLoss);
        EXPECT_EQ(review.winner, Opponent(verdict.player()));
      }
    }
  }
  EXPECT_GT(mistakes, 20);
  EXPECT_GT(losing_moves, 3);
}

Game RandomEnding(const Position& start, Random& random) {
  Game game(start);
  while (!game.position().finished()) {
    EXPECT_TRUE(game.Play(AnyOf(game.position().empty(), random)).ok());
  }
  return game;
}

review::Review Reviewed(const Game& game, const Budget& budget = {},
                        bool measure = false) {
  const auto solver =
      Solver::Create({.hash_bytes = 1 << 22, .use_book = false});
  return review::ReviewGame(
      **solver, game, [&] { return budget; }, measure);
}

void ExpectBestPlayToTheEnd(const Position& start,
                            const std::vector<Cell>& moves) {
  Game line(start);
  int value = Minimax(start);
  for (const Cell move : moves) {
    ASSERT_TRUE(line.Play(move).ok());
    value = -value;
    ASSERT_EQ(Minimax(line.position()), value);
  }
  EXPECT_TRUE(line.position().finished());
}

TEST(Review, ARefutationAndABetterMovesLineAreBestPlayToTheEnd) {
  Random random(5);
  std::set<Value> shown;
  for (int i = 0; i < 30; ++i) {
    const Game game = RandomEnding(RandomQuietPosition(random, 54), random);
    for (const review::MoveVerdict& verdict : Reviewed(game).moves) {
      const Position next = verdict.position.After(verdict.move);
      EXPECT_EQ(verdict.allows, ShortestSequence(next));
      ASSERT_EQ(verdict.refutation.empty(), !verdict.mistake());
      if (!verdict.mistake()) continue;
      ExpectBestPlayToTheEnd(next, verdict.refutation);
      ExpectBestPlayToTheEnd(verdict.position, verdict.best_line);
      shown.insert(verdict.after.at_least);
    }
  }
  EXPECT_THAT(shown, testing::ElementsAre(Value::kLoss, Value::kDraw));
}

TEST(Review, AQuietRefutationEndsInTheOpponentsLine) {
  Game game(Played("000 300 111 333"));
  ASSERT_TRUE(game.Play("222").ok());
  const auto solver = Solver::Create({.hash_bytes = 1 << 24});
  const review::MoveVerdict verdict =
      review::ReviewGame(**solver, game, [] { return Budget(); }).moves[0];
  EXPECT_EQ(verdict.allows, ForcedSequence());
  for (const Cell move : verdict.refutation) ASSERT_TRUE(game.Play(move).ok());
  EXPECT_EQ(game.position().outcome(), Outcome::kOWins);
  EXPECT_THAT(
      review::Reasons(verdict)[0].text,
      testing::StartsWith("This move turns a win into a loss: O replies at "));
}

TEST(Review, EveryMoveHasAReasonWhoseLineIsLegalWhateverTheBudget) {
  Random random(6);
  PlausibleGames games(6);
  std::set<std::string> kinds;
  for (uint64_t i = 0; i < 40; ++i) {
    const Game game = RandomEnding(games.Next(16, 40), random);
    for (const auto& verdict : Reviewed(game, {.nodes = i % 4 * 100}).moves) {
      const std::vector<review::Reason> reasons = review::Reasons(verdict);
      EXPECT_FALSE(reasons.empty());
      for (const review::Reason& reason : reasons) {
        kinds.insert(reason.kind);
        Game line(verdict.position);
        for (const Cell move : reason.line) ASSERT_TRUE(line.Play(move).ok());
        if (reason.kind == "allows" || reason.kind.starts_with("missed_")) {
          EXPECT_TRUE(line.position().finished()) << reason.text;
        }
      }
      if (verdict.safer != kNoCell) {
        EXPECT_TRUE(AnySequence(verdict.position.After(verdict.safer)).empty());
      }
    }
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({"allows", "better", "completes",
                                            "loses", "missed_sequence"}));
}

std::string AllReasons(const review::MoveVerdict& verdict) {
  std::string text;
  for (const review::Reason& reason : review::Reasons(verdict))
    text += reason.text + " ";
  return text;
}

TEST(Review, ReasonsAreSentencesThatAgreeWithEachOther) {
  Random random(7);
  PlausibleGames games(7);
  std::set<std::string> kinds;
  for (uint64_t i = 0; i < 30; ++i) {
    const Game game = RandomEnding(games.Next(20, 36), random);
    for (const auto& verdict :
         Reviewed(game, {.nodes = i % 3 * 1000}, i % 2 == 0).moves) {
      SCOPED_TRACE(AllReasons(verdict));
      for (const review::Reason& reason : review::Reasons(verdict)) {
        kinds.insert(reason.kind);
        EXPECT_THAT(reason.text,
                    test::MatchesRegex("([A-Z][A-Za-z0-9 ,:']+\\. ?)+"));
        if (reason.line.empty()) continue;
        if (reason.line[0] != verdict.move) {
          EXPECT_THAT(AllReasons(verdict), HasSubstr(CellName(reason.line[0])));
        }
      }
      if (verdict.missed_wins != 0 || HasSeveral(verdict.missed_blocks)) {
        EXPECT_THAT(AllReasons(verdict),
                    testing::Not(HasSubstr("did not block")));
      }
    }
  }
  EXPECT_THAT(kinds,
              testing::IsSupersetOf(
                  {"allows", "better", "blocks", "gives_up_win", "missed_block",
                   "missed_win", "shorter_loss", "slower_win", "threatens"}));
}

review::Review ReviewOfLastMove(const std::string& before,
                                const std::string& move) {
  Game game(Played(before));
  EXPECT_TRUE(game.Play(move).ok());
  return Reviewed(game, {.nodes = 2000});
}

TEST(Review, SaysToTakeFirstTheCellThatASequenceStartsAt) {
  review::Finding lost{.value = {Value::kLoss, Value::kLoss}};
  Game game(Played("000 112 003 121 303"));
  ASSERT_TRUE(game.Play("122").ok());
  const review::Review review = review::Judge(
      game,
      {lost,
       {.value = -lost.value, .sequence = ShortestSequence(game.position())}});
  EXPECT_EQ(AllReasons(review.moves[0]),
            "X now has a forced sequence that starts at 001 and wins within 6 "
            "moves. Taking 001 first would have left X no forced sequence. ");
  const std::vector<review::TurningPoint> points =
      review::TurningPoints(review);
  ASSERT_EQ(points.size(), 1);
  EXPECT_EQ(points[0].text, "Move 1, O at 122, let in a forced sequence.");
}

Game GameOf(const std::string& moves) {
  return ParseGameFile(moves, "").value().game;
}

TEST(Review, BlamesNoMoveWhereEveryMoveAllowedASequence) {
  const Game game = GameOf(
      "221 333 003 113 111 201 122 332 212 031 121 100 222 020 033 133 023 013 "
      "320");
  const auto solver = Solver::Create({.hash_bytes = 1 << 24});
  EXPECT_EQ(
      review::Conclusion(
          review::ReviewGame(**solver, game, [] { return Budget(); })),
      "O was losing from the start, against best play. Fair game, in 'qubic "
      "gui', gives an even start.\n"
      "At move 8, O had no defence: every move allowed a forced sequence.\n");
}

TEST(Review, NoMoveAgainstAForkIsATurningPoint) {
  const review::Review review =
      ReviewOfLastMove("001 111 002 122 010 213 020 332 000", "333");
  EXPECT_EQ(
      AllReasons(review.moves[0]),
      "X has threats at 003 and 030, and one move cannot stop them all. ");
  EXPECT_THAT(review::TurningPoints(review), testing::IsEmpty());
}

TEST(Review, WithNoFindingsNothingIsJudged) {
  Game game;
  ASSERT_TRUE(game.Play("000").ok());
  const review::Review review = review::Judge(game, {{}, {}});
  EXPECT_EQ(review.moves[0].allows, std::nullopt);
  EXPECT_EQ(review::Reasons(review.moves[0]).at(0).kind, "unsettled");
  EXPECT_EQ(review::Conclusion(review), "");
  review::Tally tally;
  tally.Add(review.moves[0]);
  EXPECT_EQ(tally.unjudged, 1);
}

}  // namespace
}  // namespace qubic::test
