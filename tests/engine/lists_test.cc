// Lists of positions: plain, CSV and JSON.
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/position_list.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/typed.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kFour[] =
    "XX--------------/-----O----------/----------O-----/---------------- X";
constexpr char kEmpty[] =
    "----------------/----------------/----------------/---------------- X";

// Reads `text` with a position in place of each '@'.
std::vector<std::string> ListedWithFour(const std::string& text) {
  return Listed(absl::StrReplaceAll(text, {{"@", kFour}}));
}

TEST(List, HasOnePositionInEachOfTheseForms) {
  for (
      const char* text :
      {"@",
       "# c, d\n\n @\tloss 7 # @",
       "\"@\";",
       "17,\"@\",loss",
       "17;@;120",
       "@ win 1 211 211",
       "@ 0",
       "@ 512",
       "@,120",
       "position fen @",
       "['@', 1]",
       "| 1 | @ |",
       "id,position\n,,\n1,@\n",
       "sep=;\nFEN;x\n@;a, b",
       ",position\n0,@",
       "#,board\n#1,@",
       "id,state\n7,@",
       "position\n# c\n@",
       "position,next\n@,startpos",
       "board,fen\n1,@",
       "position,moves\n@,12",
       "\"a, b\",position\n\"say \"\"x,\"\"\",@",
       "note,position\n5\" #1,@",
       "id,position\n# a comment\n@",
       "id,position\nposition\tvalue\n@\twin",
       R"({"position": "@", "moves": [{"move": "002"}], "in": {"position": 1}})",
       R"({"position": "@", "moves": 4} # c)",
       "{\"position\":\"@\",\"by\":\"\xE9\"}",
       R"({"position": "@", "moves": ["000", "111", "400", "001", "222"]})",
       "[\n  \"@\"\n]",
       R"([{"position": "@"}])"}) {
    EXPECT_THAT(ListedWithFour(text), ElementsAre(kFour)) << text;
  }
}

TEST(List, KeepsALabel) {
  const auto list =
      ReadPositionList(SourcePath("tests/engine/inputs/list.csv")).value();
  ASSERT_EQ(list.size(), 1);
  EXPECT_EQ(list[0].label, "loss");
}

TEST(List, MayPartOrEscapeAPosition) {
  const std::string rows = std::string(kFour).substr(0, 67);
  const std::string escaped = absl::StrReplaceAll(kFour, {{"/", "\\/"}});
  for (const std::string& text : {rows + "\tX", "board,side\n" + rows + ",X",
                                  R"({"position":")" + escaped + "\"}"}) {
    EXPECT_THAT(Listed(text), ElementsAre(kFour)) << text;
  }
}

TEST(List, PlaysMovesAfterAPosition) {
  const std::string after = ToNotation(Fen(kFour).After(2).After(3));
  EXPECT_THAT(Listed(Misread("moves-after.txt")), ElementsAre(after));
  for (const char* text :
       {"@ moves 002,003 # 010", "@ Moves: 1. 0 0 2 0 0 3",
        "\"@ moves 002 003\",010", "position,best\n@ moves 002 003,010",
        R"({"position": "@ moves 002 003"})"}) {
    EXPECT_THAT(ListedWithFour(text), ElementsAre(after)) << text;
  }
  EXPECT_THAT(Listed("startpos moves 000 000"),
              ElementsAre("f:1:20: error: 000 is already taken by X"));
  EXPECT_THAT(Listed("startpos moves 000 111 x1"),
              ElementsAre(HasSubstr("is not a move")));
}

TEST(List, HasMovesAloneOnlyAsOpenings) {
  EXPECT_THAT(Listed("000 111"), ElementsAre(HasSubstr("has no position")));
  EXPECT_THAT(Listed("000 111", /*bare_moves=*/true),
              ElementsAre(ToNotation(Played("000 111"))));
}

TEST(List, NeverSkipsMovesInSilence) {
  for (const std::string& text : std::vector<std::string>{
           Misread("cells-after.txt"), "@ 0 0 2", "@ (0,0,2)", "@ 1. X 002 win",
           "startpos 000", "id,position\n1,@ 002"}) {
    EXPECT_THAT(
        ListedWithFour(text),
        ElementsAre(AllOf(HasSubstr("error"), HasSubstr("the word 'moves'"))))
        << text;
  }
  for (const std::string& text :
       std::vector<std::string>{Misread("moves-key.jsonl"),
                                R"({"position": "@", "moves": "002 003"})",
                                R"({"position": "@", "moves": [[0, 0, 2]]})",
                                R"({"position": "@", "moves": [2, 3]})",
                                "position,moves\n@,002 003"}) {
    EXPECT_THAT(ListedWithFour(text),
                ElementsAre(HasSubstr("error: the moves under")))
        << text;
  }
  EXPECT_THAT(ListedWithFour("002 @"),
              ElementsAre(HasSubstr("warning: a cell before"), kFour));
}

TEST(List, WarnsOfACellAmongTheWordsBesideAPosition) {
  EXPECT_THAT(
      ListedWithFour("@ move 020"),
      ElementsAre(StartsWith("f:1:76: warning: this cell is not played"),
                  kFour));
  for (const char* text :
       {"@ mvoes 020 300", "@ play 0 2 0", "@ then (0,2,0)", "@ win moves 020",
        "@ moves=020.300", "@ move:020!", "@ 020.300", "@ move 1 020 300",
        "@\tmove\t020", "@, move 020", "\"@ move 020\",win", "after 020 @",
        "@ go to 020 300", "position,id\n@ move 020,1",
        R"({"position": "@ move 020"})"}) {
    EXPECT_THAT(ListedWithFour(text),
                ElementsAre(HasSubstr("is not played"), kFour))
        << text;
  }
  for (const char* text :
       {"@ win in 9 0.123", "@,win 020", "@ win,020", "@\twin\t020\t1",
        "@ win # 020", "@ sequence 3 120,230 120.123.300",
        "position,note\n@,move 020"}) {
    EXPECT_THAT(ListedWithFour(text), ElementsAre(kFour)) << text;
  }
}

TEST(List, HasNoSecondPositionInAnEntry) {
  for (const std::string& text : std::vector<std::string>{
           Misread("two-with-tab.txt"), "@,@", "@ win @", "@ startpos",
           "id,position\n1,@,@", R"({"position": "@", "position": "@"})"}) {
    EXPECT_THAT(ListedWithFour(text),
                ElementsAre(HasSubstr("error: a second position")))
        << text;
  }
}

TEST(Table, ItsHeaderDecidesTheColumn) {
  EXPECT_THAT(Listed(Misread("hash-ids.csv")), ElementsAre(kFour, kEmpty));
  EXPECT_THAT(
      ListedWithFour("before,position\nstartpos,@\n@,\n#3,none\n7,,board"),
      ElementsAre(kFour,
                  AllOf(StartsWith("f:3:1: error"), HasSubstr("in column 2")),
                  StartsWith("f:4:1: error"), StartsWith("f:5:1: error")));
}

TEST(Table, NoRowIsTakenForAHeaderOrACommentInSilence) {
  EXPECT_THAT(ListedWithFour("Ann,,win\nBob,@,win"),
              ElementsAre(StartsWith("f:1:1: error"), kFour));
  for (const char* text : {"XO--/X---,win", "0,0,0", "7,XO--XO--/X---X--- O"}) {
    EXPECT_THAT(Listed(text), ElementsAre(StartsWith("f:1:1: error"))) << text;
  }
  EXPECT_THAT(ListedWithFour("Ann,none\nBob,@"),
              ElementsAre(HasSubstr("taken for a header"), kFour));
  EXPECT_THAT(ListedWithFour("#1,@\n2,@"),
              ElementsAre(HasSubstr("skipped as a comment"), kFour));
  for (const char* text : {"", "# c\n", "id,position\n", "[]"}) {
    EXPECT_THAT(Listed(text),
                ElementsAre("f: warning: the list has no position"));
  }
}

TEST(Table, AQuotedFieldMaySpanLines) {
  EXPECT_THAT(Listed(Misread("quoted-line-end.csv")), ElementsAre(kFour));
  EXPECT_THAT(ListedWithFour("note,position\n\"a\n\n# \"\"\nb\",?@"),
              ElementsAre(StartsWith("f:5:4: error: '?'")));
  EXPECT_THAT(
      ListedWithFour("position,note\n@,\"5 inch\n@,\"6 inch\n@,c\n@,\"d"),
      ElementsAre(StartsWith("f:2:1: error: a quote"), kFour,
                  StartsWith("f:5:1: error: a quote")));
}

TEST(JsonList, IsJsonOrAnError) {
  EXPECT_THAT(Listed(Misread("array.json")), ElementsAre(kFour, kEmpty));
  EXPECT_THAT(
      Listed(R"({"position": "startpos",})"),
      ElementsAre("f:1:25: error: this is not JSON: it goes wrong here"));
  EXPECT_THAT(Listed(Misread("cut.jsonl")),
              ElementsAre("f:1:27: error: this is not JSON: it ends too soon"));
  EXPECT_THAT(ListedWithFour("[\n{\"position\": \"@\"},\n{oops}]"),
              ElementsAre(StartsWith("f:3:2: error: this is not JSON")));
  EXPECT_THAT(ListedWithFour(R"({"position": "@"} {"position": "@"})"),
              ElementsAre(HasSubstr("not JSON")));
  EXPECT_THAT(ListedWithFour("[\n {\"id\": 1},\n {\"position\": \"?@\"}]"),
              ElementsAre(StartsWith("f:2:10: error: expected the key"),
                          StartsWith("f:3:16: error: '?'")));
  EXPECT_THAT(
      ListedWithFour(R"({"position":"@","moves":)" + Repeated("[", 30'000) +
                     Repeated("]", 30'000) + "}"),
      ElementsAre(kFour));
}

TEST(JsonList, OnlyAnArrayMayBeALongLine) {
  const TempDir dir;
  const std::string object = std::string(R"({"position": ")") + kFour + "\"}";
  const auto array = ReadPositionList(
      dir.Write("a", "[" + Repeated(object + ",", 2000) + object + "]"));
  ASSERT_TRUE(array.ok()) << array.status();
  EXPECT_EQ(array->size(), 2001);
  EXPECT_EQ(ReadPositionList(dir.Write("b", Repeated(object, 2000)))
                .status()
                .message(),
            "the line is longer than 64 KiB");
}

}  // namespace
}  // namespace qubic::test
