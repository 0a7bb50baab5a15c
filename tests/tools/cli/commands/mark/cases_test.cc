// The cases of `qubic mark` catch planted bugs, and its feedback names them.
#include "tools/cli/commands/mark/cases.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/drawing.h"
#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/tools/cli/commands/mark/model_program.h"
#include "tools/cli/commands/mark/causes.h"

namespace qubic::mark_test {
namespace {

using mark::Case;
using mark::Verdict;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// One exercise's cases, with the right model's output for each.
class Marker {
 public:
  explicit Marker(std::vector<Case> made) : cases(std::move(made)) {
    const ModelProgram right;
    for (const Case& one : cases) right_.push_back(Output(right, one));
  }

  // With `query`, the program is right in the other queries.
  bool Catches(const ModelProgram& program,
               const std::string& query = "") const {
    for (size_t i = 0; i < cases.size(); ++i) {
      if (!query.empty() && cases[i].query != query) continue;
      const std::string output = Output(program, cases[i]);
      if (output != right_[i] && VerdictOn(i, output) == Verdict::kWrong)
        return true;
    }
    return false;
  }

  std::vector<std::string> Causes(const ModelProgram& program,
                                  const std::string& query = "") const {
    std::vector<mark::Result> results;
    for (size_t i = 0; i < cases.size(); ++i) {
      const bool right = !query.empty() && cases[i].query != query;
      results.push_back(mark::Judge(
          cases[i], {right ? right_[i] : Output(program, cases[i])}));
    }
    return mark::Causes(cases, results);
  }

  const std::string& right(size_t i) const { return right_[i]; }
  Verdict VerdictOn(size_t i, const std::string& output) const {
    return mark::Judge(cases[i], {output}).verdict;
  }

  const std::vector<Case> cases;

 private:
  static std::string Output(const ModelProgram& program, const Case& one) {
    return one.is_game() ? program.Replay(one.text)
                         : program.Answer(one.text, one.query);
  }

  std::vector<std::string> right_;
};

ModelProgram With(const std::vector<Cells>& false_lines) {
  ModelProgram program;
  program.lines.insert(program.lines.end(), false_lines.begin(),
                       false_lines.end());
  return program;
}

bool IsReal(Cells cells) {
  static const std::vector<Cells> lines = RealLines();
  return std::ranges::any_of(lines, [&](const Cells& line) {
    return std::is_permutation(line.begin(), line.end(), cells.begin());
  });
}

// For each direction, the false lines of a program that takes coordinates
// modulo 4, of one that steps through the cells' numbers, and of one that steps
// through the characters of the file.
std::vector<std::vector<Cells>> WrappingBugs(int kind_count = 3) {
  std::vector<std::vector<Cells>> bugs;
  for (int code = 14; code < 27; ++code) {
    const int layer = code / 9 - 1;
    const int row = code / 3 % 3 - 1;
    const int column = code % 3 - 1;
    std::array<std::vector<Cells>, 3> kinds;
    for (int start = 0; start < 64; ++start) {
      std::array<Cells, 3> lines{};
      for (int i = 0; i < 4; ++i) {
        lines[0][i] = ((start / 16 + i * layer) & 3) * 16 +
                      ((start / 4 + i * row) & 3) * 4 +
                      ((start + i * column) & 3);
        lines[1][i] = start + i * (16 * layer + 4 * row + column);
        const int at = start + i * (16 * row + 4 * layer + column);
        lines[2][i] =
            at < 0 || at > 63 ? 64 : at / 4 % 4 * 16 + at / 16 * 4 + at % 4;
      }
      for (int kind = 0; kind < kind_count; ++kind) {
        if (lines[kind][3] < 64 && !IsReal(lines[kind]))
          kinds[kind].push_back(lines[kind]);
      }
    }
    for (const std::vector<Cells>& kind : kinds) {
      if (!kind.empty()) bugs.push_back(kind);
    }
  }
  return bugs;
}

void ExpectEachWrappedLineCaught(const Marker& marker) {
  for (const std::vector<Cells>& lines : WrappingBugs(2)) {
    for (const Cells& line : lines)
      EXPECT_TRUE(marker.Catches(With({line}))) << testing::PrintToString(line);
  }
}

class MarkedQueries : public testing::TestWithParam<int> {
 protected:
  Marker marker_{mark::QueryCases(GetParam())};
};
class MarkedGames : public testing::TestWithParam<int> {
 protected:
  Marker marker_{mark::ReplayCases(GetParam())};
};
INSTANTIATE_TEST_SUITE_P(Seeds, MarkedQueries, testing::Range(1, 4));
INSTANTIATE_TEST_SUITE_P(Seeds, MarkedGames, testing::Range(1, 4));

TEST_P(MarkedQueries, AreReachableAndPassRightProgramsOfAnyLayout) {
  EXPECT_LE(marker_.cases.size(), 250);
  const std::string rule = std::string(16, '-') + '\n';
  for (size_t i = 0; i < marker_.cases.size(); ++i) {
    const Case& one = marker_.cases[i];
    SCOPED_TRACE(one.query + '\n' + one.text);
    const std::string& right = marker_.right(i);
    for (const std::string& output :
         {right,
          "R\xE9sultat:\r\n\r\n" +
              absl::StrReplaceAll(right, {{"\n", " \r\n"}, {"-", "\t- "}}),
          absl::StrCat("Answer\n", rule, right, rule, "Done")}) {
      EXPECT_EQ(marker_.VerdictOn(i, output), Verdict::kRight) << output;
    }
    const auto file = ParseGameFile(one.text, "case");
    ASSERT_EQ(file.ok(), !one.is_illegal());
    EXPECT_EQ(marker_.VerdictOn(i, one.text + right),
              file.ok() ? Verdict::kRight : Verdict::kWrong);
    if (!file.ok()) continue;
    EXPECT_EQ(marker_.VerdictOn(i, right + one.text), Verdict::kRight);
    const Position& position = file->game.position();
    const test::NaiveBoard board(position);
    EXPECT_FALSE(board.Finished());
    EXPECT_EQ(
        Count(position.marks(Player::kX)) - Count(position.marks(Player::kO)),
        board.mover() == 'O');
    // The model counts a move's new threats, and this all the cells that win.
    const Bitboard stars = one.query == "win"     ? board.Wins()
                           : one.query == "block" ? board.Blocks()
                                                  : board.Forces();
    EXPECT_EQ(marker_.VerdictOn(i, DrawRows(position, stars)), Verdict::kRight);
    EXPECT_TRUE(one.query != "force" || board.Blocks() == 0);
  }
}

TEST_P(MarkedQueries, CatchEachMissingLineAndEachMissedGapInEachQuery) {
  for (const Cells& line : RealLines()) {
    ModelProgram program =
        Without([&](const Cells& one) { return one == line; });
    SCOPED_TRACE(testing::PrintToString(line));
    EXPECT_TRUE(marker_.Catches(program));
    for (const char* query : {"win", "block", "force"})
      EXPECT_TRUE(marker_.Catches(program, query)) << query;
    program.lines.insert(program.lines.begin(), line);
    for (const unsigned gap : {1, 2, 4, 8}) {
      program.blind_gaps = {gap};
      for (const char* query : {"win", "block", "force"})
        EXPECT_TRUE(marker_.Catches(program, query)) << query << gap;
    }
  }
}

void ExpectEachWrappingBugCaughtInEachQuery(const Marker& marker) {
  for (const std::vector<Cells>& lines : WrappingBugs()) {
    for (const char* query : {"win", "block", "force"}) {
      EXPECT_TRUE(marker.Catches(With(lines), query))
          << query << testing::PrintToString(lines);
    }
  }
}

TEST_P(MarkedQueries, CatchWrappedLines) {
  ExpectEachWrappedLineCaught(marker_);
  ExpectEachWrappingBugCaughtInEachQuery(marker_);
}

// The first boards that this seed draws miss one of the bugs.
TEST(MarkedQueriesOfAnUnluckySeed, CatchWrappedLines) {
  ExpectEachWrappingBugCaughtInEachQuery(Marker(mark::QueryCases(60)));
}

TEST_P(MarkedQueries, CatchAndNameTheOtherBugs) {
  const std::map<Bug, std::string> causes = {
      {Bug::kAlwaysX, "X is always taken to be the player to move"},
      {Bug::kAlwaysO, "O is always taken to be the player to move"},
      {Bug::kSwapsMover, "the wrong player is taken to be the one to move"},
      {Bug::kFirstStarOnly,
       "only one star is printed where there should be several"},
      {Bug::kThreatIsFork, "under force, a single threat is taken for a fork"},
      {Bug::kWinIsFork,
       "under force, a move that wins at once is taken for a fork"},
      {Bug::kFixedColumns,
       "the spaces of a board are needed in their usual places"},
      {Bug::kIllegalIsEmpty,
       "a board with an illegal character is not refused"},
      {Bug::kIllegalIsSkipped,
       "a board with an illegal character is not refused"}};
  for (const auto& [bug, cause] : causes) {
    EXPECT_TRUE(marker_.Catches({bug})) << cause;
    EXPECT_THAT(marker_.Causes({bug}), ElementsAre(cause));
  }
  EXPECT_THAT(marker_.Causes({.blind_gaps = std::vector(76, 6U)}),
              ElementsAre("a gap in the middle of a line is never found"));
  EXPECT_THAT(
      marker_.Causes(With(WrappingBugs()[0])),
      ElementsAre("lines that wrap round the edge of the cube are counted"));
  EXPECT_THAT(
      marker_.Causes(Without(IsCornerToCorner)),
      ElementsAre("the four diagonals from corner to corner are never found"));
  EXPECT_THAT(marker_.Causes(Without([](const Cells& line) {
                               return line[0] / 4 == line[3] / 4;
                             }),
                             "force"),
              ElementsAre("under force, the rows are never found"));
  EXPECT_THAT(
      marker_.Causes(
          Without([](const Cells& line) { return line[0] + line[3] == 3; }),
          "block"),
      ElementsAre("under block, the line 000 001 002 003 is never found"));
}

TEST_P(MarkedQueries, NameNoCauseThatIsOnlyPartOfTheTruth) {
  EXPECT_THAT(marker_.Causes({}), IsEmpty());
  EXPECT_THAT(marker_.Causes({.blind_gaps = {2}}), IsEmpty());
  EXPECT_THAT(
      marker_.Causes(With({{0, 1, 2, 23}, {5, 9, 40, 62}, {7, 8, 30, 31}})),
      IsEmpty());
  ModelProgram two_bugs = Without(IsCornerToCorner);
  two_bugs.bug = Bug::kThreatIsFork;
  EXPECT_THAT(marker_.Causes(two_bugs), IsEmpty());
}

TEST_P(MarkedGames, AreLegalAndPassRightProgramsOfAnyLayout) {
  EXPECT_LE(marker_.cases.size(), 250);
  for (size_t i = 0; i < marker_.cases.size(); ++i) {
    const Case& one = marker_.cases[i];
    SCOPED_TRACE(one.text);
    const GameFile file = ParseGameFile(one.text, "case").value();
    const Position& last = file.game.position();
    EXPECT_EQ(file.warnings.size(), one.variation.has_value());
    // Of two lines, right programs might show either.
    EXPECT_LE(
        std::ranges::count_if(
            kLines, [&](Bitboard line) { return (line & ~last.other()) == 0; }),
        1);
    const std::string& right = marker_.right(i);
    for (const std::string& output :
         {right, DrawCube(last) + ResultSentence(last),
          absl::StrCat("I draw it:\n", DrawCube(Position()),
                       "No result. Tie?\n", right),
          absl::StrReplaceAll(right, {{"\n", "\r\n----\r\n"}, {".", " . "}})}) {
      EXPECT_EQ(marker_.VerdictOn(i, output), Verdict::kRight) << output;
    }
  }
}

TEST_P(MarkedGames, CatchEachMissingLine) {
  for (const Cells& line : RealLines()) {
    EXPECT_TRUE(marker_.Catches(Without([&](const Cells& one) {
      return one == line;
    }))) << testing::PrintToString(line);
  }
}

TEST_P(MarkedGames, CatchFalseLines) {
  for (const std::vector<Cells>& lines : WrappingBugs())
    EXPECT_TRUE(marker_.Catches(With(lines))) << testing::PrintToString(lines);
  ExpectEachWrappedLineCaught(marker_);
}

TEST_P(MarkedGames, CatchAndNameTheOtherBugs) {
  const std::map<Bug, std::string> causes = {
      {Bug::kOnlyXWins, "a win by O is never shown"},
      {Bug::kOnlyOWins, "a win by X is never shown"},
      {Bug::kNoDraw, "a draw is never announced after the cube"},
      {Bug::kNoCapitals, "no line is ever in capitals"},
      {Bug::kTakesFour, "a move with a coordinate of 4 is not ignored"},
      {Bug::kTakesMinusOne, "a move with a coordinate of -1 is not ignored"},
      {Bug::kOverwrites, "a move onto a taken cell is not ignored"},
      {Bug::kCountsLines, "a move onto a taken cell is not ignored"},
      {Bug::kLosesTurn, "an ignored move loses the turn"},
      {Bug::kPlaysOn, "a move after the end of the game is not ignored"}};
  for (const auto& [bug, cause] : causes) {
    EXPECT_TRUE(marker_.Catches({bug})) << cause;
    EXPECT_THAT(marker_.Causes({bug}), ElementsAre(cause));
  }
  for (const int axis : {0, 1, 2}) {
    for (const Bug bug : {Bug::kTakesFour, Bug::kTakesMinusOne})
      EXPECT_TRUE(marker_.Catches({.bug = bug, .careless_axis = axis}));
  }
  EXPECT_THAT(
      marker_.Causes(With({{1, 2, 3, 4}})),
      ElementsAre(
          "cells that are no line are taken for one, such as 001 002 003 010"));
  ModelProgram two_bugs = Without(IsCornerToCorner);
  two_bugs.bug = Bug::kLosesTurn;
  EXPECT_THAT(
      marker_.Causes(two_bugs),
      ElementsAre("the four diagonals from corner to corner are never found",
                  "an ignored move loses the turn"));
}

TEST(MarkedAnswer, SaysDrawOnlyByAWholeWordThatIsNotDenied) {
  const Case unfinished{"unfinished", "", Position(), ""};
  const auto says_draw = [&](const std::string& words) {
    return mark::Judge(unfinished, {DrawCube(Position()) + words})
        .answer.value()
        .draw;
  };
  for (const char* words :
       {"Draw.", "It's a TIE!", "game drawn", "No winner: tied",
        "Draw, no winner", "Winner: no\ndraw\nBye"})
    EXPECT_TRUE(says_draw(words)) << words;
  for (const char* words :
       {"No draw", "It isn't a tie.", "not yet drawn", "Draw: false",
        "properties", "withdraw", "Drawing done"})
    EXPECT_FALSE(says_draw(words)) << words;
}

TEST(MarkedAnswer, NamesTheLinesBehindAMissedFork) {
  const Position position(Bit(1) | Bit(2) | Bit(4) | Bit(8),
                          Bit(23) | Bit(41) | Bit(46) | Bit(62), Player::kX);
  const Case fork{"force", "force", position, ToBoardFile(position)};
  EXPECT_THAT(mark::Judge(fork, {DrawRows(position, Bit(3))}).text,
              HasSubstr("The star on 000 is missing: there X would have three "
                        "marks in the lines "
                        "000 001 002 003 and 000 010 020 030.\nThese cells "
                        "should have no star: 003.\n"));
}

}  // namespace
}  // namespace qubic::mark_test
