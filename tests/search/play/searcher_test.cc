// The facade on one thread: limits, proofs, options and skill levels.
#include "search/searcher.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "engine/lines.h"
#include "search/play/skill.h"
#include "search/solver.h"
#include "search/teaching/quiet_games.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

void ExpectLegal(const Position& start, const SearchReport& report) {
  for (const Variation& variation : report.variations) {
    ASSERT_FALSE(variation.pv.empty());
    Position position = start;
    for (const Cell move : variation.pv) {
      ASSERT_TRUE(Contains(position.legal_moves(), move));
      position = position.After(move);
    }
  }
}

// The first positions of a suite that have this label.
std::vector<Position> Labelled(const std::string& suite,
                               const std::string& label, size_t count) {
  std::vector<Position> positions;
  for (const ListedPosition& listed : test::Suite(suite)) {
    if (listed.label == label && positions.size() < count) {
      positions.push_back(listed.position);
    }
  }
  EXPECT_EQ(positions.size(), count);
  return positions;
}

SearchLimits ToDepth(int depth) {
  SearchLimits limits;
  limits.depth = depth;
  return limits;
}

SearchLimits ToNodes(uint64_t nodes) {
  SearchLimits limits;
  limits.nodes = nodes;
  return limits;
}

SearchLimits Solving() {
  SearchLimits limits;
  limits.solve = true;
  return limits;
}

class SearcherTest : public testing::Test {
 protected:
  SearcherTest() { Set(&SearchOptions::hash_megabytes, 2); }

  template <typename T>
  void Set(T SearchOptions::*option, T value) {
    SearchOptions options = searcher_.options();
    options.*option = value;
    ASSERT_TRUE(searcher_.SetOptions(options).ok());
  }

  // Also checks every line that is reported on the way.
  SearchReport Search(const Position& position, const SearchLimits& limits) {
    progress_.clear();
    int finishes = 0;
    SearchReport report = searcher_.Search(
        position, limits,
        {[&](const SearchReport& step) { progress_.push_back(step); },
         [&](const SearchReport&) { ++finishes; }});
    EXPECT_EQ(finishes, 1);
    ExpectLegal(position, report);
    for (const SearchReport& step : progress_) ExpectLegal(position, step);
    return report;
  }

  Value ValueOf(const Position& position) {
    return judge_->Solve(position).value.at_least;
  }

  Searcher searcher_;
  std::vector<SearchReport> progress_;
  std::unique_ptr<Solver> judge_ = *Solver::Create({.hash_bytes = 4 << 20});
};

TEST_F(SearcherTest, AFinishedGameHasItsResultAndNoMove) {
  const Position won = test::Played("000 100 001 101 002 102 003");
  const SearchReport report = Search(won, {});
  EXPECT_EQ(report.best_move(), kNoCell);
  EXPECT_EQ(report.score, Score::LossWithin(0));
  EXPECT_EQ(Search(won.AfterPass(), {}).score, Score::WinWithin(0));
  EXPECT_FALSE(Search(won.After(CellAt(1, 0, 3)), {}).score.proven());
}

TEST_F(SearcherTest, WinsOrBlocksWithNoBudgetAtAll) {
  std::vector<SearchLimits> none = {ToNodes(0), ToDepth(-3), {}, {}};
  none[2].move_time = Milliseconds(0);
  none[3].x_clock.remaining = none[3].o_clock.remaining = Milliseconds(-1);
  for (const SearchLimits& limits : none) {
    const Position threat = test::Played("000 100 001 101 002");
    EXPECT_EQ(Search(threat, limits).best_move(), CellAt(0, 0, 3));
    const SearchReport win = Search(threat.After(CellAt(1, 0, 2)), limits);
    EXPECT_EQ(win.best_move(), CellAt(0, 0, 3));
    EXPECT_EQ(win.score, Score::WinWithin(1));
  }
}

TEST_F(SearcherTest, ReportsEachDepthAndKeepsToItsLimits) {
  EXPECT_EQ(Search(test::Unsettled(), ToDepth(4)).depth, 4);
  for (int depth = 1; depth <= 4; ++depth) {
    EXPECT_TRUE(std::any_of(
        progress_.begin(), progress_.end(),
        [depth](const SearchReport& step) { return step.depth == depth; }));
  }
  const SearchReport report = Search(test::Unsettled(), ToNodes(5000));
  EXPECT_GE(report.nodes, 5000U);
  EXPECT_LT(report.nodes, 5200U);
  EXPECT_FALSE(report.stopped);
  EXPECT_FALSE(report.score.proven());
}

TEST_F(SearcherTest, IsRepeatableAfterClear) {
  for (const SearchLimits& limits : {ToDepth(4), ToNodes(8000)}) {
    const SearchReport first = Searcher().Search(test::Unsettled(), limits);
    Searcher used;
    used.Search(test::Unsettled().After(5), ToDepth(3));
    used.Clear();
    const SearchReport second = used.Search(test::Unsettled(), limits);
    EXPECT_EQ(second.nodes, first.nodes);
    EXPECT_EQ(second.score, first.score);
    EXPECT_EQ(second.variations.front().pv, first.variations.front().pv);
  }
}

TEST_F(SearcherTest, MultiPvGivesDifferentMovesBestFirst) {
  for (const int wanted : {5, kCellCount}) {
    Set(&SearchOptions::multi_pv, wanted);
    const SearchReport report = Search(test::Unsettled(), ToDepth(2));
    Bitboard moves = 0;
    int previous = Score::kProvenWin;
    for (const Variation& variation : report.variations) {
      moves |= Bit(variation.move());
      EXPECT_LE(variation.score.centipawns(), previous);
      previous = variation.score.centipawns();
    }
    EXPECT_EQ(Count(moves), std::min(wanted, 63));
    EXPECT_EQ(report.variations.size(), Count(moves));
  }
}

TEST_F(SearcherTest, ChoosesOnlyAmongTheGivenMoves) {
  Set(&SearchOptions::multi_pv, kCellCount);
  const Position threat = test::Played("000 100 001 101 002");
  SearchLimits limits = Solving();
  limits.moves = test::Cells("000 222 333");
  const SearchReport report = Search(threat, limits);
  ASSERT_EQ(report.variations.size(), 2U);
  EXPECT_TRUE(Contains(limits.moves, report.best_move()));
  EXPECT_EQ(report.score, Score::LossWithin(2));

  limits = ToDepth(1);
  limits.moves = test::Cells("000");
  EXPECT_EQ(Search(threat, limits).best_move(), CellAt(0, 0, 3));
}

TEST_F(SearcherTest, ValuesEveryMoveAsPlainMinimaxDoes) {
  Set(&SearchOptions::multi_pv, kCellCount);
  test::Random random(1);
  int decisive = 0;
  for (int round = 0; round < 25; ++round) {
    const Position position = test::RandomQuietPosition(random, 54);
    const SearchReport report = Search(position, Solving());
    ASSERT_EQ(report.variations.size(), 10U);
    for (const Variation& variation : report.variations) {
      const int truth = -test::Minimax(position.After(variation.move()));
      EXPECT_TRUE(variation.score.value().Is(static_cast<Value>(truth)));
      decisive += truth != 0 ? 1 : 0;
    }
    EXPECT_EQ(report.score.value(), report.variations.front().score.value());
  }
  EXPECT_GT(decisive, 10);
}

TEST_F(SearcherTest, ReportsMovesAsTheyAreSettled) {
  Set(&SearchOptions::multi_pv, kCellCount);
  const Position position = Labelled("end", "draw", 1).front();
  for (const Variation& variation : Search(position, Solving()).variations) {
    EXPECT_TRUE(
        variation.score.value().Is(-ValueOf(position.After(variation.move()))));
  }
  std::vector<int> settled;
  for (const SearchReport& step : progress_) {
    settled.push_back(static_cast<int>(
        std::count_if(step.variations.begin(), step.variations.end(),
                      [](const Variation& v) { return v.score.proven(); })));
  }
  EXPECT_TRUE(std::is_sorted(settled.begin(), settled.end()));
  EXPECT_LT(settled.front(), settled.back());
  EXPECT_EQ(settled.back(), Count(position.empty()));
}

TEST_F(SearcherTest, SolvingOutOfBudgetProvesNothing) {
  SearchLimits limits = Solving();
  limits.nodes = 1000;
  const SearchReport report = Search(test::Unsettled(), limits);
  EXPECT_FALSE(report.score.proven());
  EXPECT_NE(report.best_move(), kNoCell);
}

TEST_F(SearcherTest, PlayKeepsTheValueThatItProves) {
  for (const Value value : {Value::kWin, Value::kDraw, Value::kLoss}) {
    for (const Position& position : Labelled("end", ValueName(value), 4)) {
      const SearchReport report = Search(position, ToNodes(30000));
      EXPECT_TRUE(report.score.value().Is(value));
      EXPECT_EQ(-ValueOf(position.After(report.best_move())), value);
    }
  }
}

TEST_F(SearcherTest, AWinComesNoLaterThanAnnounced) {
  for (Position position : Labelled("sequences", "7", 3)) {
    const Player winner = position.mover();
    int plies = 13;
    for (; !position.finished(); --plies) {
      const SearchReport report = Search(position, ToDepth(2));
      ASSERT_LE(report.score.plies().value_or(kCellCount), plies);
      position = position.After(report.best_move());
    }
    EXPECT_NE(CompleteLine(position.marks(winner)), 0U);
  }
}

// Whether the line ends the game as its score says, and in time.
bool KeepsItsPromise(Position position, const Variation& line) {
  const Player winner = line.score.value().Is(Value::kWin)
                            ? position.mover()
                            : Opponent(position.mover());
  for (const Cell move : line.pv) position = position.After(move);
  return CompleteLine(position.marks(winner)) != 0 &&
         static_cast<int>(line.pv.size()) <= line.score.plies();
}

TEST_F(SearcherTest, AProvenLineReachesItsEndWhereverTheSearchStops) {
  const Position position = test::Fen(
      "-------------X--/---------XO-----/-----O----------/---O-OX-X------X O");
  for (const uint64_t nodes : {0, 100, 2000, 14'000, 20'000}) {
    searcher_.Clear();
    const SearchReport report = Search(position, ToNodes(nodes));
    EXPECT_TRUE(KeepsItsPromise(position, report.variations.front())) << nodes;
  }
}

TEST_F(SearcherTest, EveryMoveThatASequenceDecidesHasItsWholeLine) {
  Set(&SearchOptions::multi_pv, kCellCount);
  test::Random random(2);
  int lines = 0;
  for (int marks = 8; marks < 40; marks += 2) {
    const Position position = test::RandomPosition(random, marks);
    searcher_.Clear();
    for (const Variation& line : Search(position, ToNodes(0)).variations) {
      if (!line.score.plies()) continue;
      EXPECT_TRUE(KeepsItsPromise(position, line)) << marks;
      ++lines;
    }
  }
  EXPECT_GT(lines, 100);
}

TEST_F(SearcherTest, ALostGameIsDrawnOutAsFarAsItGoes) {
  Set(&SearchOptions::multi_pv, kCellCount);
  for (const Position& position : Labelled("end", "loss", 3)) {
    int longest = 0;
    for (const Variation& variation :
         Search(position, ToDepth(12)).variations) {
      longest = std::max(longest, variation.score.plies().value_or(kCellCount));
    }
    EXPECT_EQ(Searcher().Search(position, ToDepth(12)).score,
              Score::LossWithin(longest));
  }
}

TEST_F(SearcherTest, MateSearchFindsAWinExactlyWhenItIsShortEnough) {
  for (const Position& position : Labelled("sequences", "3", 5)) {
    SearchLimits limits;
    limits.mate_plies = 5;
    const SearchReport found = Search(position, limits);
    EXPECT_EQ(found.score, Score::WinWithin(5));
    EXPECT_EQ(found.variations.front().pv.size(), 5U);
  }
  // These have no forced sequence, so the win starts with a quiet move.
  for (const Position& position : Labelled("end", "win", 2)) {
    SearchLimits limits;
    limits.mate_plies = -1;
    std::optional<int> plies;
    while (plies != limits.mate_plies) {
      ASSERT_LT(*limits.mate_plies += 2, Count(position.empty()));
      plies = Search(position, limits).score.plies();
      ASSERT_GE(plies.value_or(kCellCount), *limits.mate_plies);
    }
  }
}

TEST_F(SearcherTest, TheBookAnswersOnlyWhenAskedForEvenWithNoTime) {
  SearchLimits limits;
  limits.move_time = Milliseconds(0);
  EXPECT_FALSE(Search({}, limits).score.proven());
  Set(&SearchOptions::own_book, true);
  const SearchReport report = Search({}, limits);
  EXPECT_TRUE(report.score.value().Is(Value::kWin));
  EXPECT_TRUE(Contains(kStrongCells, report.best_move()));
}

TEST_F(SearcherTest, WithTheBookXWinsEveryGameOnATinyBudget) {
  Set(&SearchOptions::own_book, true);
  for (uint64_t game = 0; game < 16; ++game) {
    test::Random random(game);
    Position position = Position().After(AnyOf(kStrongCells, random));
    while (!position.finished()) {
      const Cell move = position.mover() == Player::kX
                            ? Search(position, ToNodes(1)).best_move()
                            : CasualOpinion(position, position.empty(),
                                            kTopCasualLevel, game, {})
                                  .front()
                                  .move();
      position = position.After(move);
    }
    EXPECT_EQ(position.outcome(), Outcome::kXWins);
  }
}

TEST_F(SearcherTest, BadOptionsChangeNothing) {
  SearchOptions options;
  options.multi_pv = 3;
  options.threads = 0;
  EXPECT_EQ(searcher_.SetOptions(options).message(),
            "Threads must be from 1 to 256, not 0");
  EXPECT_EQ(searcher_.options().multi_pv, 1);
  EXPECT_EQ(searcher_.options().hash_megabytes, 2);
}

// How many of 100 seeds make this level block the last cell of `line`.
int BlocksPerHundred(int level, const std::string& line) {
  const Bitboard cells = test::Cells(line);
  const Position position(cells & (cells - 1), test::Cells("310 132"),
                          Player::kO);
  int blocks = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const auto opinion =
        CasualOpinion(position, position.empty(), level, seed, {});
    EXPECT_FALSE(opinion.front().score.proven());
    blocks += opinion.front().move() == First(cells) ? 1 : 0;
  }
  return blocks;
}

TEST(Skill, LowLevelsOverlookTheLongDiagonalsFirst) {
  const int row = BlocksPerHundred(0, "010 011 012 013");
  const int pillar = BlocksPerHundred(0, "001 101 201 301");
  const int diagonal = BlocksPerHundred(0, "000 111 222 333");
  EXPECT_GT(row, pillar);
  EXPECT_GT(pillar, diagonal);
  EXPECT_GT(BlocksPerHundred(2, "000 111 222 333"), diagonal);
  EXPECT_EQ(BlocksPerHundred(kTopCasualLevel, "000 111 222 333"), 100);
}

// Makes no plans, but takes a win and blocks a threat.
Cell BeginnersMove(const Position& position, test::Random& random) {
  for (const Bitboard cells :
       {CompletingCells(position.own(), position.other()),
        CompletingCells(position.other(), position.own())}) {
    if (cells != 0) return First(cells);
  }
  return AnyOf(position.empty(), random);
}

TEST(Skill, ABeginnerCanBeatLevelZero) {
  test::Random random(1);
  int wins = 0;
  for (int game = 0; game < 100; ++game) {
    const Player beginner = game % 2 == 0 ? Player::kX : Player::kO;
    Position position;
    while (!position.finished()) {
      position = position.After(
          position.mover() == beginner
              ? BeginnersMove(position, random)
              : CasualOpinion(position, position.empty(), 0, game, {})
                    .front()
                    .move());
    }
    wins += CompleteLine(position.marks(beginner)) != 0 ? 1 : 0;
  }
  EXPECT_GE(wins, 20);
}

TEST_F(SearcherTest, HigherSkillLevelsWinMoreGames) {
  for (const int weaker : {0, 3, 6}) {
    QuietGames games(weaker);
    int lead = 0;
    for (int game = 0; game < 12; ++game) {
      Position position = games.Next(2);
      const Player stronger = game % 2 == 0 ? Player::kX : Player::kO;
      while (!position.finished()) {
        Set(&SearchOptions::skill_level,
            weaker + (position.mover() == stronger ? 2 : 0));
        position = position.After(Search(position, {}).best_move());
      }
      lead += CompleteLine(position.marks(stronger)) != 0 ? 1 : 0;
      lead -= CompleteLine(position.marks(Opponent(stronger))) != 0 ? 1 : 0;
    }
    EXPECT_GT(lead, 0) << "level " << weaker;
  }
}

TEST_F(SearcherTest, TheSeedVariesEveryLevelButTheTop) {
  const auto moves_with = [this](uint64_t seed) {
    Set(&SearchOptions::seed, seed);
    searcher_.Clear();
    QuietGames games(4);
    std::vector<Cell> moves(8);
    for (Cell& move : moves) {
      move = Search(games.Next(5), ToNodes(300)).best_move();
    }
    return moves;
  };
  for (int level = kTopCasualLevel + 1; level <= kMaxSkillLevel; ++level) {
    Set(&SearchOptions::skill_level, level);
    const std::set games = {moves_with(1), moves_with(2), moves_with(3)};
    EXPECT_EQ(games.size() > 1, level < kMaxSkillLevel) << level;
    EXPECT_TRUE(games.contains(moves_with(2)));
  }
}

TEST_F(SearcherTest, NoSeedMakesALevelMissASequence) {
  Set(&SearchOptions::skill_level, kTopCasualLevel + 1);
  uint64_t seed = 0;
  for (const Position& position : Labelled("sequences", "4", 8)) {
    Set(&SearchOptions::seed, ++seed);
    EXPECT_EQ(Search(position, {}).score, Score::WinWithin(7));
  }
}

TEST_F(SearcherTest, SolvingIgnoresTheSkillLevel) {
  Set(&SearchOptions::skill_level, 0);
  EXPECT_TRUE(Search(Labelled("end", "win", 1).front(), Solving())
                  .score.value()
                  .Is(Value::kWin));
}

}  // namespace
}  // namespace qubic
