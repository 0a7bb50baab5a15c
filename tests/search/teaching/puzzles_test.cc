// The puzzles that the browser board ships, and judging moves in them.
#include "search/teaching/puzzles.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <regex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "search/sequence.h"
#include "search/teaching/attempts.h"
#include "search/teaching/plausible_games.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Puzzle PuzzleIn(const std::string& text) {
  const std::vector<std::string> words = absl::StrSplit(text, ' ');
  Puzzle puzzle{Fen(words.at(0) + " " + words.at(1))};
  puzzle.theme = ThemeNamed(words.at(2)).value();
  puzzle.difficulty = std::stoi(words.at(3));
  puzzle.answers = Cells(absl::StrReplaceAll(words.at(4), {{",", " "}}));
  for (const auto name : absl::StrSplit(words.at(5), '.'))
    puzzle.line.push_back(First(Cells(std::string(name))));
  return puzzle;
}

std::vector<Puzzle> Shipped() {
  const std::string file = Contents(SourcePath("tools/gui/web/puzzles.txt"));
  EXPECT_TRUE(file.starts_with(kPuzzlesHeading));
  std::vector<Puzzle> puzzles;
  for (const std::string& text :
       std::vector<std::string>(absl::StrSplit(file, '\n'))) {
    if (text.empty() || text[0] == '#') continue;
    puzzles.push_back(PuzzleIn(text));
    EXPECT_EQ(PuzzleText(puzzles.back()), text);
  }
  return puzzles;
}

ExerciseKind KindOf(const Puzzle& puzzle) {
  return {puzzle.theme, SequenceLength(puzzle.line)};
}

// Two of each theme and length.
std::vector<Puzzle> Sample(Random& random) {
  std::map<std::pair<Theme, size_t>, std::vector<Puzzle>> kinds;
  for (const Puzzle& puzzle : Shipped())
    kinds[{puzzle.theme, puzzle.line.size()}].push_back(puzzle);
  std::vector<Puzzle> sample;
  for (const auto& [kind, all] : kinds) {
    for (int i = 0; i < 2; ++i) sample.push_back(all[random() % all.size()]);
  }
  return sample;
}

std::unique_ptr<Solver> SmallSolver() {
  return *Solver::Create({.hash_bytes = size_t{16} << 20});
}

Position EndOf(const Position& start, const std::vector<Cell>& line) {
  Game game(start);
  for (const Cell move : line) EXPECT_TRUE(game.Play(move).ok());
  return game.position();
}

bool WonBy(Player player, const Position& position) {
  return NaiveBoard(position).HasLine(Letter(player));
}

TEST(Puzzles, AreManyDistinctAndOfEveryKind) {
  const std::vector<Puzzle> puzzles = Shipped();
  std::set<std::pair<Bitboard, Bitboard>> distinct;
  std::map<std::pair<Theme, size_t>, int> kinds;
  std::set<int> difficulties;
  for (const Puzzle& puzzle : puzzles) {
    const Position canonical = Canonical(puzzle.position).position;
    distinct.insert({canonical.own(), canonical.other()});
    ++kinds[{puzzle.theme, puzzle.line.size()}];
    difficulties.insert(puzzle.difficulty);
    EXPECT_TRUE(Contains(puzzle.answers, puzzle.line[0]));
    EXPECT_EQ(
        WonBy(puzzle.position.mover(), EndOf(puzzle.position, puzzle.line)),
        puzzle.theme == Theme::kWin || puzzle.theme == Theme::kSequence);
  }
  EXPECT_GE(puzzles.size(), 1000);
  EXPECT_EQ(distinct.size(), puzzles.size());
  EXPECT_EQ(kinds.size(), 11);
  for (const auto& [kind, count] : kinds) EXPECT_GE(count, 40);
  EXPECT_EQ(difficulties.size(), 10);
}

TEST(Puzzles, ASampleIsProvenAgain) {
  Random random(1);
  const auto solver = SmallSolver();
  for (const Puzzle& puzzle : Sample(random)) {
    SCOPED_TRACE(PuzzleText(puzzle));
    const auto again = AsPuzzle(puzzle.position, KindOf(puzzle), *solver, {});
    ASSERT_TRUE(again);
    EXPECT_EQ(again->answers, puzzle.answers);
    EXPECT_EQ(again->difficulty, puzzle.difficulty);
    if (puzzle.theme != Theme::kSequence) continue;
    solver->Clear();
    EXPECT_EQ(solver->Measure(puzzle.position).distance.exact(),
              SequenceLength(puzzle.line));
  }
}

TEST(Puzzles, EachAnswerIsRightAndSoIsEachStepAfterIt) {
  Random random(2);
  const auto solver = SmallSolver();
  for (const Puzzle& puzzle : Sample(random)) {
    SCOPED_TRACE(PuzzleText(puzzle));
    for (Cell move : CellsOf(puzzle.answers)) {
      Position position = puzzle.position;
      for (int left = SequenceLength(puzzle.line); left > 0; --left) {
        const Attempt attempt =
            TryMove(position, {puzzle.theme, left}, move, *solver, {});
        ASSERT_EQ(attempt.right, true);
        ASSERT_EQ(attempt.line.size(), 2 * left - 1);
        if (left == 1) break;
        EXPECT_TRUE(WonBy(position.mover(), EndOf(position, attempt.line)));
        position = position.After(move).After(attempt.line[1]);
        move = attempt.line[2];
      }
    }
  }
}

TEST(Puzzles, AnotherMoveIsRefuted) {
  Random random(3);
  const auto solver = SmallSolver();
  for (const Puzzle& puzzle : Sample(random)) {
    const Position& position = puzzle.position;
    Cell move = kNoCell;
    do {
      move = static_cast<Cell>(random() % kCellCount);
    } while (!Contains(position.empty() & ~puzzle.answers, move));
    SCOPED_TRACE(PuzzleText(puzzle) + " by " + CellName(move));
    const Attempt attempt =
        TryMove(position, KindOf(puzzle), move, *solver, {});
    ASSERT_EQ(attempt.right, false);
    ASSERT_GE(attempt.line.size(), 2);
    EXPECT_EQ(attempt.line[0], move);
    const Position end = EndOf(position, attempt.line);
    if (WonBy(position.mover(), end)) {
      EXPECT_GT(attempt.line.size(), puzzle.line.size());
      EXPECT_THAT(attempt.text, HasSubstr("It still wins, but needs "));
    }
    EXPECT_THAT(attempt.text,
                test::ContainsRegex("^" + CellName(move) +
                                    " (loses|gives up|does not)"));
  }
}

TEST(Puzzles, ASolvedQuietWinOrHoldSaysWhyAndShowsHow) {
  Random random(4);
  const auto solver = SmallSolver();
  for (const Puzzle& puzzle : Sample(random)) {
    if (puzzle.theme != Theme::kQuiet && puzzle.theme != Theme::kHold) continue;
    SCOPED_TRACE(PuzzleText(puzzle));
    const Attempt attempt =
        TryMove(puzzle.position, KindOf(puzzle), puzzle.line[0], *solver, {});
    const Position end = EndOf(puzzle.position, attempt.continuation);
    if (puzzle.theme == Theme::kQuiet) {
      EXPECT_THAT(attempt.text, HasSubstr(" no reply saves "));
      EXPECT_TRUE(WonBy(puzzle.position.mover(), end));
    } else {
      EXPECT_THAT(attempt.text, HasSubstr(" was threatening "));
      EXPECT_EQ(end.outcome(), Outcome::kDraw);
    }
  }
}

TEST(Puzzles, AQuietWinGoesOnAgainstTheLongestDefence) {
  const auto solver = SmallSolver();
  int checked = 0;
  for (const Puzzle& puzzle : Shipped()) {
    if (puzzle.theme != Theme::kQuiet) continue;
    SCOPED_TRACE(PuzzleText(puzzle));
    const Attempt attempt =
        TryMove(puzzle.position, KindOf(puzzle), puzzle.line[0], *solver, {});
    if (!attempt.best_play) continue;
    EXPECT_EQ(SequenceLength(attempt.continuation),
              solver->Measure(puzzle.position).distance.exact());
    if (++checked == 5) break;
  }
  EXPECT_EQ(checked, 5);
}

TEST(Puzzles, ALineWithNoDistanceIsNotCalledBest) {
  const std::vector<Puzzle> all = Shipped();
  const Puzzle& puzzle = *std::ranges::find(all, Theme::kQuiet, &Puzzle::theme);
  const auto solver = SmallSolver();
  solver->Solve(puzzle.position.After(puzzle.line[0]));
  const Attempt attempt = TryMove(puzzle.position, KindOf(puzzle),
                                  puzzle.line[0], *solver, {.nodes = 5});
  EXPECT_EQ(attempt.right, true);
  EXPECT_FALSE(attempt.best_play);
}

TEST(Puzzles, AMissedWinIsNotBlamedOnAMissedBlock) {
  const Position race = Played("000 100 001 101 002 102");
  const auto text = [&](const char* move) {
    return TryMove(race, {Theme::kWin, 1}, First(Cells(move)), *SmallSolver(),
                   {})
        .text;
  };
  EXPECT_EQ(text("333"), "333 loses. O can now complete a line at 103.");
  EXPECT_THAT(text("103"), Not(HasSubstr("block")));
}

TEST(Puzzles, TheCoursesThemesFollowTheNaiveRules) {
  PlausibleGames games(5);
  const auto solver = SmallSolver();
  int defences = 0;
  for (int i = 0; i < 20; ++i) {
    const Position position = games.Next(6, 16);
    if (NaiveBoard(position).Wins() != 0) continue;
    int strong = 0;
    for (const Cell move : CellsOf(position.empty())) {
      const auto right = [&](Theme theme) {
        return TryMove(position, {theme, 1}, move, *solver, {}).right.value();
      };
      const Position next = position.After(move);
      const bool threat = NaiveBoard(next).Blocks() != 0;
      const bool forced = NaiveBoard(position).Blocks() != 0;
      EXPECT_EQ(right(Theme::kThreat), threat);
      EXPECT_EQ(right(Theme::kDefend),
                ShortestSequence(next).empty() && (forced || !threat));
      if (right(Theme::kDefend)) ++defences;
      if (right(Theme::kStrong)) ++strong;
    }
    EXPECT_EQ(strong, Count(position.empty() & kStrongCells));
  }
  EXPECT_GT(defences, 0);
}

TEST(Puzzles, ARetryAcceptsItsSolutionAndRefusesTheMovePlayed) {
  Random random(6);
  PlausibleGames games(6);
  const auto solver = SmallSolver();
  std::set<Theme> themes;
  for (int i = 0; i < 300; ++i) {
    const Position position = games.Next(10, 34);
    const Cell move = AnyOf(position.empty(), random);
    const auto retry = RetryOf(
        review::JudgeMove(*solver, position, move, {}, {}, {.nodes = 500}));
    if (!retry) continue;
    themes.insert(retry->theme);
    const ExerciseKind kind{retry->theme, SequenceLength(retry->line)};
    EXPECT_EQ(RuleOn(position, kind, retry->line[0], *solver, {}).right, true);
    EXPECT_EQ(RuleOn(position, kind, move, *solver, {}).right, false);
  }
  EXPECT_THAT(themes,
              testing::ElementsAre(Theme::kWin, Theme::kSequence, Theme::kQuiet,
                                   Theme::kHold, Theme::kDefend));
}

// The page's lessons write each problem as a line of the file of puzzles.
std::vector<Puzzle> Course() {
  const std::regex problem(R"re("([-XO/]{20,} [^"]*)")re");
  std::vector<Puzzle> problems;
  for (const auto& file : std::filesystem::directory_iterator(
           SourcePath("tools/gui/web/course"))) {
    const std::string text = Contents(file.path().string());
    for (std::sregex_iterator found(text.begin(), text.end(), problem), end;
         found != end; ++found) {
      problems.push_back(PuzzleIn(found->str(1)));
    }
  }
  return problems;
}

TEST(Puzzles, EveryMoveOfTheCourseIsProvenRightOrWrong) {
  const auto solver = SmallSolver();
  std::set<Theme> themes;
  for (const Puzzle& problem : Course()) {
    SCOPED_TRACE(PuzzleText(problem));
    themes.insert(problem.theme);
    Position position = problem.position;
    ASSERT_FALSE(position.finished());
    EXPECT_EQ(UnreachableCounts(position), std::nullopt);
    for (const Cell move : CellsOf(position.empty())) {
      EXPECT_EQ(RuleOn(position, KindOf(problem), move, *solver, {}).right,
                Contains(problem.answers, move))
          << CellName(move);
    }
    EXPECT_TRUE(Contains(problem.answers & position.empty(), problem.line[0]));
    if (problem.theme != Theme::kWin && problem.theme != Theme::kSequence)
      continue;
    EXPECT_TRUE(WonBy(position.mover(), EndOf(position, problem.line)));
    // No move wins sooner, and no reply of the line could have lasted longer.
    for (size_t ply = 0; ply < problem.line.size();
         position = position.After(problem.line[ply++])) {
      EXPECT_EQ(solver->Measure(position).distance.exact(),
                (problem.line.size() - ply + 1) / 2);
    }
  }
  EXPECT_THAT(themes, testing::IsSupersetOf({Theme::kWin, Theme::kSequence,
                                             Theme::kDefend, Theme::kThreat,
                                             Theme::kStrong}));
}

TEST(Puzzles, AMoveIsNotJudgedWithoutProof) {
  const Position position = Played("001 030 111 222 013");
  const Attempt attempt =
      TryMove(position, {Theme::kSequence, 12}, First(position.empty()),
              *SmallSolver(), {.nodes = 0});
  EXPECT_EQ(attempt.right, std::nullopt);
}

}  // namespace
}  // namespace qubic::test
