// Games written as chess games are: tags, comments, side lines and results.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/typed.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr char kWonByX[] = "000 111 001 222 002 333 003";

void ExpectCleanGame(const std::string& text, const std::string& moves) {
  const Reading reading = Typed(text);
  EXPECT_EQ(reading.moves, moves) << text << '\n' << reading.error;
  EXPECT_THAT(reading.warnings, IsEmpty()) << text;
}

std::vector<std::string> SideLinesOf(const std::string& text) {
  const GameFile file = ParseGameFile(text, "f").value();
  std::vector<std::string> lines;
  lines.reserve(file.side_lines.size());
  for (const std::vector<Cell>& line : file.side_lines) {
    lines.push_back(absl::StrJoin(CellNames(line), " "));
  }
  return lines;
}

TEST(SideLine, ReplacesTheMoveBeforeItAndIsNotPlayed) {
  for (const std::string& text : std::vector<std::string>{
           Input("side-line"), "000 111 001 (333 222) 002",
           "000 111 001(333,222)002", "000\n111\n001\n(\n333\n222\n)\n002\n",
           "0 0 0\n1 1 1\n0 0 1\n(3 3 3\n2 2 2)\n0 0 2\n",
           "(0,0,0) (1,1,1) (0,0,1) ((3,3,3) (2,2,2)) (0,0,2)",
           "1. 000 111 2. 001 (2. 333! {or not (} 222 0-1) 2... 002"}) {
    ExpectCleanGame(text, "000 111 001 002");
    EXPECT_THAT(SideLinesOf(text), ElementsAre("000 111 333 222")) << text;
  }
}

TEST(SideLine, MayHoldOthersAndHaveSiblings) {
  const std::string text = "000 111 (222 333 (330 331) 001) (123) 002";
  ExpectCleanGame(text, "000 111 002");
  EXPECT_THAT(SideLinesOf(text),
              ElementsAre("000 222 333 001", "000 222 330 331", "000 123"));
}

TEST(SideLine, IsNotWhatParenthesesAroundCellsMake) {
  for (const char* text :
       {"(3, 0, 3) (1, 1, 0)", "[(3,0,3),(1,1,0)]", "((3,0,3),(1,1,0))",
        "303 (1, 1, 0)", "(303, 110)", "(303)\n(110)", "(3 0 3)\n(1 1 0)",
        "1. (303 110)", "1) 303 2) 110", "X (303) O (110)", "{{3,0,3},{1,1,0}}",
        "303 {1, 1, 0}"}) {
    ExpectCleanGame(text, "303 110");
  }
  EXPECT_THAT(Typed("3 0 3\n(1 1 0)").warnings,
              ElementsAre(HasSubstr("is read as a move")));
}

TEST(SideLine, IsNotMadeByAWriterWhoPutsEveryMoveInParentheses) {
  for (const char* text :
       {"1. (0 0 0) (1 1 1)\n2. (0 0 1)", "1. (000) (111) 2. (001)",
        "1. (000 111) 2. (001)", "(000 111) (001)", "(000) (111 001)",
        "(0,0,0) (1 1 1) (001)", "((0,0,0),(1,1,1)) (0,0,1)",
        "1. (0 0 0) (1 1 1) (1... (2 2 2)) 2. (0 0 1)"}) {
    ExpectCleanGame(text, "000 111 001");
  }
  const Reading unclosed = Typed("(0,0,0)\n(1,1,1\n(0,0,1)\n");
  EXPECT_EQ(unclosed.moves, "000 111 001");
  EXPECT_THAT(unclosed.warnings,
              ElementsAre(StartsWith("f:2:1: warning: this '(' has no ')'")));
}

TEST(SideLine, KeepsItsFaultsToItself) {
  for (const char* text : {"000 111 (000) 222", "000 111 (\n2x2 333)\n222",
                           "000 111\n(better is 333\n330) 222"}) {
    const Reading reading = Typed(text);
    EXPECT_EQ(reading.moves, "000 111 222") << text;
    EXPECT_EQ(reading.warnings.size(), 1) << text;
  }
  EXPECT_THAT(Typed("000 111 222) 333").warnings,
              ElementsAre(StartsWith("f:1:12: warning: this ')' has no '('")));
  EXPECT_THAT(Typed("(000) 111").warnings,
              ElementsAre(HasSubstr("no move before it")));
}

TEST(SideLine, MustEnd) {
  EXPECT_THAT(Typed("000\n111 (222\n333").error,
              StartsWith("f:2:5: error: this '(' begins a side line"));
  EXPECT_THAT(Typed("000 " + Repeated("(111 ", 500) + Repeated(")", 500)).error,
              HasSubstr("more than 100 deep"));
}

TEST(Annotations, AreSkipped) {
  ExpectCleanGame(Input("tagged"), kWonByX);
  for (const char* text :
       {"000!! 111?! $2", "0 0 0! 1 1 1 ?", "000 {222 was better} 111 *",
        "{XO-- X--- X--- ----\n# 333\nX--- ---- ---- ----} 000 111",
        "000 # {\n111", "[A \"3 \\\"x\\\" ] {\"] [B \"222\"]\n000 111",
        "[Event \u201CClub #1\u201D]\n000 111 1\u20130",
        "000 111\n1/2-1/2\n"}) {
    ExpectCleanGame(text, "000 111");
  }
  EXPECT_THAT(Typed("000 {oh\n111").error,
              StartsWith("f:1:5: error: this '{' begins a comment"));
  EXPECT_THAT(Typed("000 {\u00E9} 000").warnings,
              ElementsAre(StartsWith("f:1:9: ")));
}

TEST(Annotations, MayGiveTheStart) {
  const Position start = Played("123");
  const Reading reading =
      Typed("[FEN \"" + ToNotation(start) + "\"]\n1... 000");
  EXPECT_EQ(reading.game.start(), start);
  EXPECT_EQ(reading.moves, "000");
  ExpectCleanGame("[FEN \"startpos\"]\n000", "000");
  EXPECT_THAT(Typed("[FEN \"XO--X---\"]\n000").warnings,
              ElementsAre(StartsWith("f:1:7: warning: 'XO--X---' is not")));
}

TEST(Annotations, AResultMustAgreeWithTheMoves) {
  for (const char* result : {"0-1", "1/2-1/2"}) {
    for (const std::string& text :
         {absl::StrCat(kWonByX, " ", result),
          absl::StrCat("[Result \"", result, "\"]\n", kWonByX)}) {
      EXPECT_THAT(Typed(text).warnings,
                  ElementsAre(HasSubstr("contradicts the moves")));
    }
  }
  EXPECT_THAT(Typed("[Result \"0-1\"]\n000 1-0").warnings,
              ElementsAre(HasSubstr("contradicts '0-1'")));
  EXPECT_THAT(Typed("[Result \"*\"]\n*").error, HasSubstr("no move found"));
}

TEST(Annotations, ASecondGameIsNeverJoinedSilently) {
  const Reading reading = Typed("000 1-0\n\n[Round \"2\"]\n111 0-1\n");
  EXPECT_EQ(reading.moves, "000");
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("a second game")));
  const Reading without_result = Typed(Misread("two-games.txt"));
  EXPECT_EQ(without_result.moves, "000 111 001 222");
  EXPECT_THAT(without_result.warnings,
              ElementsAre(StartsWith("f:4:2: warning: a second game")));
  ExpectCleanGame("000 111\n[Result \"*\"]\n", "000 111");
  EXPECT_THAT(Typed("000 1-0\n111\n").warnings,
              ElementsAre(HasSubstr("comes after the result")));
}

TEST(Annotations, LeaveAnyGameAsItIs) {
  const std::vector<std::string> remarks = {"",     "",          "!",
                                            "?!",   " {a (b} ",  " {1 2 3\n} ",
                                            " (C)", " (N. C\n)", " (C (C))"};
  Random random(11);
  for (int i = 0; i < 200; ++i) {
    const Game game = RandomGame(random);
    if (game.moves().empty()) continue;
    std::string text = "[FEN \"" + ToNotation(game.start()) + "\"]\n";
    for (size_t n = 0; n < game.moves().size(); ++n) {
      const Cell other = First(game.PositionAfter(n).empty());
      absl::StrAppend(&text, n + 1, ". ", CellName(game.moves()[n]),
                      absl::StrReplaceAll(
                          remarks[random() % remarks.size()],
                          {{"C", CellName(other)}, {"N", absl::StrCat(n + 1)}}),
                      random() % 4 == 0 ? "\n" : " ");
    }
    const Reading reading = Typed(text);
    ASSERT_EQ(reading.game, game) << text << reading.error;
    ASSERT_THAT(reading.warnings, IsEmpty()) << text;
  }
}

}  // namespace
}  // namespace qubic::test
