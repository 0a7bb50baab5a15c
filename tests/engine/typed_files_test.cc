// Games and boards as people type them.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/drawing.h"
#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/typed.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

TEST(MoveList, ReadsTheSampleFiles) {
  EXPECT_EQ(Typed(Input("three-words")).moves, "000 001 002");
  EXPECT_EQ(Typed(Input("letters")).moves, "000 110 001 120");
  for (const char* name : {"two-per-line", "one-line-list", "numbered"}) {
    const Reading reading = Typed(Input(name));
    EXPECT_EQ(reading.moves, "000 110 001 120 002 213 003") << name;
    EXPECT_THAT(reading.warnings, IsEmpty());
  }
}

TEST(MoveList, ReadsAnyMixOfForms) {
  const std::vector<std::string> numbers = {"",    "",    "N. ",
                                            "N) ", "N: ", "N... "};
  const std::vector<std::string> players = {"",  "", "P ", "p: ", "P moves to ",
                                            "P,"};
  const std::vector<std::string> cells = {
      "LRC", "L R C", "L,R,C", "(L, R, C)", "[L R C]", "'LRC'", "L;R;C"};
  const std::vector<std::string> gaps = {" ",  ",",  "; ",
                                         "\t", "\n", " # 123\r\n"};
  Random random(7);
  const auto any = [&](const std::vector<std::string>& forms) {
    return forms[random() % forms.size()];
  };
  for (int i = 0; i < 300; ++i) {
    const Game game = RandomGame(random);
    if (game.moves().empty()) continue;
    std::string text;
    if (game.start() != Position()) text = ToGameFile(Game(game.start()));
    for (size_t n = 0; n < game.moves().size(); ++n) {
      const Cell move = game.moves()[n];
      const bool x = game.PositionAfter(n).mover() == Player::kX;
      std::string form = any(numbers);
      for (const auto* part : {&players, &cells, &gaps}) form += any(*part);
      text += absl::StrReplaceAll(form, {{"N", absl::StrCat(n + 1)},
                                         {"P", x ? "X" : "O"},
                                         {"p", x ? "x" : "o"},
                                         {"L", absl::StrCat(LayerOf(move))},
                                         {"R", absl::StrCat(RowOf(move))},
                                         {"C", absl::StrCat(ColumnOf(move))}});
    }
    const Reading reading = Typed(text);
    ASSERT_EQ(reading.game, game) << text << reading.error;
    ASSERT_THAT(reading.warnings, IsEmpty()) << text;
  }
}

TEST(MoveList, KeepsTheOddWaysOfWritingOneMove) {
  for (const char* text : {"[1][2][3]", "1, 2, 3)", "(1, 2; 3)", "{1, 2, 3}",
                           "1 2,3", "01 02 03", "1.123", "X123"}) {
    EXPECT_EQ(Typed(text).moves, "123") << text;
  }
}

TEST(MoveList, NeverGuessesAtALine) {
  for (const char* line :
       {"000 001 2", "1 000 001", "2) 0 1", "1 0 0 0", "0 0 0 1 1",
        "(0,0),(1,1),(2,2)", "0,0 1,1 2,2", "1.0 2 3", "1.0 2.0 3.0",
        "1. 2. 3.", "000.111", "Room 101", "101 Dalmatians", "1:30 2 2",
        "000 X", "O 1 1", "000 11O", "layer,row,col"}) {
    const Reading reading = Typed(std::string(line) + "\n333\n222\n");
    EXPECT_EQ(reading.moves, "333 222") << line;
    EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("is not a move")))
        << line;
  }
  EXPECT_THAT(
      Typed("000 111 2x2 333").error,
      StartsWith("f:1:9: error: no move was accepted; '2x2' is not a move"));
}

TEST(MoveList, JudgesEachMoveOfALine) {
  const Reading reading = Typed("000 400 000 -1 2 2 111");
  EXPECT_EQ(reading.moves, "000 111");
  EXPECT_THAT(reading.warnings,
              ElementsAre(StartsWith("f:1:5: warning: '400' is off the board"),
                          StartsWith("f:1:9: warning: 000 is already taken"),
                          StartsWith("f:1:13: warning: '-1 2 2' is off")));
}

TEST(MoveList, WarnsOfThePlayerOutOfTurn) {
  const Reading reading = Typed("X 0 0 0\nX 1 1 0\n");
  EXPECT_EQ(reading.moves, "000 110");
  EXPECT_THAT(
      reading.warnings,
      ElementsAre(
          "f:2:3: warning: it is O's turn, so '1 1 0' is played for O"));
}

TEST(MoveList, IsSpokenOfAsMovesWhenMalformed) {
  for (const char* text : {"0-0-0\n1-1-0\n", "Move 1: 0 0 0\nMove 2: 1 1 0\n",
                           "X plays 0 0 0\n", "000-110-001-120\n", "0.0.0\n",
                           "0/0/0 1/1/0 0/0/1\n", "layer 0 row 0 col 0\n"}) {
    EXPECT_THAT(Typed(text).error, HasSubstr("is not a move")) << text;
  }
}

TEST(MoveList, BlamesABadMoveRatherThanTheHeader) {
  EXPECT_THAT(Typed("layer,row,col\n0.0,1.0,2.0\n").error,
              StartsWith("f:2:1: error: no move was accepted; '0.0,1.0,2.0'"));
}

TEST(MoveList, MayBeOneLineUnderARuledTitle) {
  EXPECT_EQ(Typed("My game\n----------------\n000 111 222\n").moves,
            "000 111 222");
}

TEST(MoveList, StaysAGameAmongRuledLines) {
  for (const char* rule : {"----", "________________", "...."}) {
    EXPECT_EQ(Typed(absl::StrCat(rule, "\n000\n", rule, "\n111\n", rule)).moves,
              "000 111");
  }
}

TEST(MoveList, CountsFromOneOnlyWhenAsked) {
  const std::string text = Input("one-based-o-wins");
  const Reading hinted = Typed(text);
  EXPECT_EQ(hinted.moves, "111 221 222 223 331");
  EXPECT_THAT(
      hinted.warnings,
      ElementsAre(AllOf(StartsWith("f:3:1:"), HasSubstr("--one-based")),
                  HasSubstr("'1 4 4' is off"), HasSubstr("'4 1 1' is off"),
                  HasSubstr("'2 2 4' is off")));
  const Reading meant = Typed(text, NearMisses::kRefuse, Numbering::kFromOne);
  EXPECT_EQ(meant.moves, "000 110 033 111 300 112 220 113");
  EXPECT_THAT(meant.warnings, IsEmpty());
  EXPECT_THAT(
      Typed("111 011", NearMisses::kRefuse, Numbering::kFromOne).warnings,
      ElementsAre(HasSubstr("from 1 to 4")));
  EXPECT_THAT(Typed("444").error, HasSubstr("--one-based"));
  EXPECT_THAT(Typed("10. 111 411").warnings, SizeIs(2));
  EXPECT_THAT(Typed("4. 111").warnings, IsEmpty());
  EXPECT_THAT(Typed("110 411").warnings,
              ElementsAre(Not(HasSubstr("--one-based"))));
}

TEST(MoveList, NamesNoOptionToAReaderWhoHasNone) {
  const auto hint = AllOf(HasSubstr("take 1 from each"), Not(HasSubstr("--")));
  EXPECT_THAT(Typed("444", NearMisses::kRefuse).error, hint);
  EXPECT_THAT(Typed("111 444", NearMisses::kRefuse).warnings.at(0), hint);
}

TEST(MoveList, KeepsAHundredWarningsAndCountsTheRest) {
  for (const char* bad : {"411\n", "411 "}) {
    const GameFile file =
        ParseGameFile("111\n" + Repeated(bad, 250) + "222", "f").value();
    EXPECT_THAT(CellNames(file.game.moves()), ElementsAre("111", "222"));
    ASSERT_THAT(file.warnings, SizeIs(100));
    EXPECT_THAT(file.warnings[0].cause, HasSubstr("a 4 and no 0"));
    EXPECT_EQ(file.more_warnings, 151);
  }
}

TEST(PageLink, IsItsGame) {
  for (const char* link :
       {"http://127.0.0.1:4464/#moves=000.111", "#moves=000.111",
        "<http://0.0.0.0:8000/#moves=000.%3111&at=2>"}) {
    const Reading reading =
        Typed(link, NearMisses::kRefuse, Numbering::kFromOne);
    EXPECT_EQ(reading.moves, "000 111") << link;
    EXPECT_THAT(reading.warnings, IsEmpty());
  }
  const Reading stored =
      Typed(Contents(SourcePath("tests/stored/1.0/link.txt")));
  EXPECT_EQ(stored.game.start(),
            Position(Cells("000 003"), Cells("111 123"), Player::kX));
  EXPECT_EQ(stored.moves, "222 330 012");
  EXPECT_THAT(stored.warnings,
              ElementsAre(HasSubstr("after 2 of its 3 moves")));
  EXPECT_THAT(Typed("http://h/#start=X+X").error,
              StartsWith("f:1:17: error: expected 4 rows"));
}

TEST(PageLink, SideLinesLeaveTheMainLineAlone) {
  for (const char* text :
       {"https://h/qubic/#moves=000.111&v=2&lines=1-222.333_0-123&view=1.1",
        "0 0 0\n1 1 1\n# Qubic side lines, version 2\n# line 000 222 333\n"}) {
    const Reading reading = Typed(text);
    EXPECT_EQ(reading.moves, "000 111") << text;
    EXPECT_THAT(reading.warnings, IsEmpty());
  }
}

TEST(PageLink, ReportsWhatIsAroundIt) {
  EXPECT_THAT(Typed(Misread("wrapped-link.txt")).warnings,
              ElementsAre(AllOf(StartsWith("f:2:1: "),
                                HasSubstr("a link is one word on one line"))));
  for (const char* text : {"See http://h/#moves=000",
                           "http://h/#moves=000 thanks", "#moves=000&moves=111",
                           "#moves=000&move=111", "#moves=000\n#moves=111"}) {
    EXPECT_EQ(Typed(text).moves, "000") << text;
    EXPECT_THAT(Typed(text).warnings, SizeIs(1)) << text;
  }
}

TEST(PageLink, IsNeverWrappedInSilence) {
  for (const std::string link :
       {"http://h/#moves=000.111.001.222", "#moves=000.111.001.222",
        "#moves=000.111&v=2&lines=1-222.333_2-330"}) {
    for (size_t at = 1; at < link.size(); ++at) {
      const std::string text = link.substr(0, at) + "\r\n" + link.substr(at);
      const Reading reading = Typed(text);
      EXPECT_TRUE(!reading.error.empty() || !reading.warnings.empty()) << text;
    }
  }
}

TEST(PageLink, YieldsToTheMovesOfItsFile) {
  EXPECT_EQ(Typed("#moves=000\n111 #moves=222\n").moves, "111");
  const Reading reading = Typed("http://h/#moves=000\n111\n");
  EXPECT_EQ(reading.moves, "111");
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("a link is read only")));
}

TEST(TypedBoard, MayHaveUnderscoresWhenLenient) {
  const std::string text = Input("underscore-board");
  const Position board(Cells("000 011 022"), Cells("303 313 131"), Player::kX);
  EXPECT_THAT(
      Typed(text).error,
      AllOf(StartsWith("f:1:3: error: '_' is not allowed; did you mean '-'"),
            HasSubstr("--lenient")));
  EXPECT_EQ(Lenient(text).game, Game(board));
  EXPECT_EQ(Lenient(absl::StrReplaceAll(ToNotation(board), {{"-", "_"}})).game,
            Game(board));
}

TEST(TypedBoard, MayBeSixteenLinesOrOneWhenLenient) {
  const std::string lines = Input("layers-16-lines");
  const std::string line = absl::StrReplaceAll(lines, {{"\n", ""}});
  const Position board(Cells("000 011 022"), Cells("303 313 131"), Player::kX);
  EXPECT_THAT(Typed(lines).error,
              AllOf(HasSubstr("16 lines of 4 cells"), HasSubstr("--lenient")));
  EXPECT_THAT(Typed(line).error,
              AllOf(HasSubstr("one line of 64"), HasSubstr("--lenient")));
  for (const std::string& text :
       {lines, "2024\n" + lines, line + "\n", line + " "}) {
    EXPECT_EQ(Lenient(text).game, Game(board));
    EXPECT_THAT(Lenient(text).warnings,
                ElementsAre(HasSubstr("by the counts it is X")));
    EXPECT_EQ(Lenient(text + "0").game, Game(board.AfterPass()));
    EXPECT_THAT(Lenient(text + "O").warnings, IsEmpty());
  }
  EXPECT_THAT(Lenient(line.substr(1) + " X").error, HasSubstr("found 63"));
  EXPECT_THAT(Lenient("x...\n.x.\n" + lines.substr(10)).error,
              StartsWith("f:2:4: error: expected 4 cells in row 1, found 3"));
}

TEST(TypedBoard, MayBeTheCubeThatReplayDraws) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const Position position = RandomPosition(random, i % 50);
    const std::string cube = DrawCube(position);
    EXPECT_EQ(Lenient(cube).game, Game(position));
    const Position passed = position.AfterPass();
    EXPECT_EQ(Lenient(cube + "\n" + ResultSentence(passed)).game, Game(passed));
  }
}

TEST(TypedBoard, SaysHowManyRowsItHas) {
  for (const NearMisses mode : {NearMisses::kRefuse, NearMisses::kAccept}) {
    EXPECT_THAT(Typed(Input("missing-row"), mode).error,
                HasSubstr("expected 4 rows, found 3"));
    for (const char* side : {"", "X"}) {
      EXPECT_THAT(Typed(Input("layers-16-lines").substr(5) + side, mode).error,
                  AllOf(HasSubstr("expected 16 rows"), HasSubstr("found 15")));
    }
  }
}

TEST(TypedFile, MustBeText) {
  const std::string archive = "game.txt" + std::string(500, '\0') +
                              "000\n111\n222\n" + std::string(500, '\0');
  for (const std::string& bytes :
       {Contents(SourcePath("docs/gui.png")).substr(0, 9000), archive,
        std::string(64, '\0')}) {
    EXPECT_THAT(Typed(bytes).error, StartsWith("f: error: not text"));
    EXPECT_THAT(Lenient(bytes).error, StartsWith("f: error: not text"));
  }
  EXPECT_EQ(Typed("\xCF\xE0\xF0\xF2\xE8\xFF\n000\n").moves, "000");
}

TEST(MoveList, IsNeverMadeOfCellNumbers) {
  for (const std::string& text : std::vector<std::string>{
           Input("cell-numbers"), "0 3 1 2 21 22", "0\n3\n1\n2\n21\n22\n",
           "0,3,1\n2,21,22\n", "1. 0 3\n2. 1 2\n3. 21 22\n",
           "[0, 1, 2, 3, 4, 5]", "(0, 21, 42)", "27",
           "My game\n0 3 1 2 63 22\n", "333\n0 3 1 2 21 22\n",
           "[\n  0,\n  3,\n  21\n]\n"}) {
    EXPECT_THAT(Typed(text).error, HasSubstr("cell numbers from 0 to 63"))
        << text;
  }
}

TEST(MoveList, AFlatListOfSmallNumbersMayMeanEither) {
  for (const std::string& text :
       std::vector<std::string>{Misread("small-numbers.txt"), "[0 3 1 2 3 2]",
                                "(0, 3, 1, 2, 3, 2)", "[0,3,1,2]"}) {
    EXPECT_THAT(Typed(text).error,
                AllOf(HasSubstr("may be cell numbers"), HasSubstr("as 123"),
                      HasSubstr("as 031")))
        << text;
  }
  EXPECT_EQ(Typed("[0, 3, 1]").moves, "031");
  EXPECT_EQ(Typed("[0 3 1, 2 3 2]").moves, "031 232");
}

TEST(MoveList, IsNotAllOneComment) {
  for (const char* text : {"{303, 110}", "start startpos\n{303} {110}"}) {
    EXPECT_THAT(Typed(text).error, HasSubstr("braces hold a comment")) << text;
  }
}

TEST(MoveList, IsNoJsonObject) {
  for (const std::string& text : std::vector<std::string>{
           Misread("game.json"), R"([{"x": 0, "y": 0, "z": 0}])",
           R"({"moves": ["000", "111)"}) {
    EXPECT_THAT(Typed(text).error,
                AllOf(HasSubstr("this is JSON"), HasSubstr("000 111")))
        << text;
  }
  EXPECT_EQ(Typed(R"(["000", "111"])").moves, "000 111");
}

TEST(MoveList, IsNotTakenForCellNumbersWhenAMoveIsOffTheBoard) {
  for (const char* bad : {"5 0 1", "9 9 9", "10 0 0", "64 1 2", "-1 2 30"}) {
    const Reading reading = Typed(absl::StrCat("0 0 0\n", bad, "\n1 2 3\n"));
    EXPECT_EQ(reading.moves, "000 123") << bad;
    EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("off the board")));
  }
  EXPECT_EQ(Typed("1 2 3\n0 0 10\n").moves, "123");
}

TEST(MoveList, WarnsOfANumberThatRepeatsOrGoesBack) {
  EXPECT_THAT(
      Typed("1. 000 111 2. 001 2. 333").warnings,
      ElementsAre(StartsWith("f:1:19: warning: move number 2 repeats")));
  EXPECT_THAT(
      Typed("1. 000\n3. 111\n2. 001\n3. 002").warnings,
      ElementsAre(StartsWith("f:3:1: warning: move number 2 goes back")));
  EXPECT_THAT(Typed("1. 000 1... 111 2. 001").warnings, IsEmpty());
}

TEST(TypedBoard, MayHaveBarsOrNoSideWhenLenient) {
  const Game board = Typed(Contents(SourcePath("positions/board.txt"))).game;
  for (const std::string& text :
       {Input("bars"), absl::StrReplaceAll(Input("bars"), {{" ", ""}}),
        absl::StrReplaceAll(Input("bars"), {{"|", "\u2502"}}),
        absl::StrReplaceAll(Input("bars"), {{"-\n", "- |\n"}})}) {
    EXPECT_THAT(Typed(text).error,
                AllOf(StartsWith("f:1:"), HasSubstr("--lenient")));
    EXPECT_EQ(Lenient(text).game, board) << text;
    EXPECT_THAT(Lenient(text).warnings, IsEmpty());
  }
  EXPECT_THAT(
      Typed(Input("no-side")).error,
      AllOf(HasSubstr("side to move is missing"), HasSubstr("--lenient")));
  EXPECT_EQ(Lenient(Input("no-side")).game, board);
  EXPECT_THAT(Lenient(Input("no-side")).warnings,
              ElementsAre(HasSubstr("by the counts it is O")));
}

TEST(TypedFile, IsNotAListOfPositions) {
  EXPECT_THAT(Typed(Repeated(ToNotation({}) + "\n", 2)).error,
              AllOf(StartsWith("f:2:1: "), HasSubstr("qubic solve")));
}

TEST(TypedFile, CannotTurnAMessageAround) {
  EXPECT_THAT(Typed("000\nab\u202Ecd\u2028\n").warnings,
              ElementsAre(HasSubstr("'ab\\u202Ecd")));
}

}  // namespace
}  // namespace qubic::test
