// `qubic replay`, through the real program.

#include <algorithm>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Replay, DrawsTheExampleGame) {
  const std::string empty =
      "    .   .   .   .\n"
      "   .   .   .   .\n"
      "  .   .   .   .\n"
      " .   .   .   .\n\n";
  const std::string with_o =
      "    .   .   .   .\n"
      "   .   o   .   .\n"
      "  .   .   .   .\n"
      " .   .   .   .\n\n";
  const std::string with_x =
      "    .   .   .   .\n"
      "   .   .   .   .\n"
      "  .   .   .   .\n"
      " x   .   .   .\n\n";
  const std::string last =
      with_o + empty + with_x + empty + "Unfinished: X to move.\n";
  EXPECT_EQ(Output({"replay", "-", "--final"}, "2 3 0\n0 1 1\n"), last);
  EXPECT_EQ(Output({"replay", "-"}, "2 3 0\n0 1 1\n"),
            empty + empty + empty + empty + "X moves to 2 3 0\n\n" + empty +
                empty + with_x + empty + "O moves to 0 1 1\n\n" + last);
}

TEST(Replay, EndsEachShippedGameWithItsResult) {
  const struct {
    const char* game;
    const char* result;
    char capital;
    int capitals;
  } cases[] = {{"games/x-wins", "X wins.", 'X', 5},
               {"games/o-wins", "O wins.", 'O', 5},
               {"games/last-move-wins", "O wins.", 'O', 5},
               {"games/draw", "Draw.", 'X', 0}};
  for (const auto& [game, result, capital, capitals] : cases) {
    const std::string text = Output({"replay", Example(game), "--final"});
    EXPECT_EQ(Lines(text).back(), result);
    EXPECT_EQ(std::count(text.begin(), text.end(), capital), capitals);
  }
}

TEST(Replay, WarnsOfIgnoredMovesAndStillSucceeds) {
  const RunResult result =
      RunQubic({"replay", Example("games/ignored-moves"), "--json"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(
      Lines(result.err),
      ElementsAre(HasSubstr(":3:1: warning: "), HasSubstr(":4:1: warning: "),
                  HasSubstr(":7:1: warning: "), HasSubstr(":12:1: warning: ")));
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr(R"("result":"x_wins")"),
            HasSubstr(R"("moves":["000","100","111","101","222","102","333"],)"
                      R"("line":["000","111","222","333"])")));
}

TEST(Replay, TakesMovesInPlaceOfAFile) {
  const std::string game = Output({"replay", "-"}, "000\n113\n");
  EXPECT_EQ(Output({"replay", "--moves", "[(0,0,0),(1,1,3)]"}), game);
  EXPECT_EQ(Output({"replay", "--moves", "111 224", "--one-based"}), game);
  EXPECT_THAT(RunQubic({"replay", "--moves", "oops"}).err,
              HasSubstr("<moves>:1:1: error: no move was accepted; 'oops'"));
  EXPECT_EQ(RunQubic({"replay", "-", "--moves", "000"}).exit_status, 2);
}

TEST(Replay, StrictFailsOnAWarningAndStillPrints) {
  const std::string game = Output({"replay", "--moves", "000", "--strict"});
  const RunResult result =
      RunQubic({"replay", "--moves", "000 000", "--strict"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.out, game);
}

TEST(Replay, PrintsAHundredWarningsAndHowManyMore) {
  std::string moves;
  for (int i = 0; i < 131; ++i) moves += "000\n";
  const RunResult result = RunQubic({"replay", "-", "--json"}, moves);
  ASSERT_EQ(Lines(result.err).size(), 101);
  EXPECT_EQ(Lines(result.err).back(), "<stdin>: and 30 more warnings");
  EXPECT_THAT(result.out, HasSubstr(R"(}],"more_warnings":30,)"));
}

TEST(Replay, GoesOnAfterABadFileOfAFolder) {
  RequirePosix("control codes in names");
  const TempDir dir;
  const std::string good = dir.Write("b\x1B", "000");
  const std::string bad = dir.Write("a", "999");
  dir.Write(".hidden", "111");
  const RunResult text = RunQubic({"replay", dir.path()});
  EXPECT_EQ(text.exit_status, 1);
  EXPECT_EQ(text.out, "==> " + bad + " <==\n\n==> " + dir.Path("b\\x1B") +
                          " <==\n" + Output({"replay", good}));
  EXPECT_THAT(Lines(text.err), ElementsAre(HasSubstr(bad + ":1:1: error")));
  EXPECT_THAT(
      Lines(RunQubic({"replay", dir.path(), "--json"}).out),
      ElementsAre(HasSubstr(R"({"file":")" + bad + R"(","error":")"),
                  R"({"file":")" + dir.Path("b\\u001b") + "\"," +
                      Lines(Output({"replay", good, "--json"}))[0].substr(1)));
  EXPECT_THAT(RunQubic({"replay", TempDir().path()}).err,
              HasSubstr("has no files"));
}

TEST(Replay, ReadsAFileWhoseNameIsInBrackets) {
  const TempDir dir;
  dir.Write("[a]", "123");
  EXPECT_EQ(RunProgram({"sh", "-c", R"(cd "$1" && "$0" replay '[a]')",
                        Qubic()[0], dir.path()})
                .out,
            Output({"replay", "--moves", "123"}));
}

TEST(Replay, ReadsTheGamesOfAMatchFolder) {
  EXPECT_THAT(
      Lines(Output({"replay", SourcePath("tests/stored/1.0/match"), "--json"})),
      ElementsAre(HasSubstr("games/000001.txt"), HasSubstr("games/000002.txt"),
                  HasSubstr("games/000003.txt")));
}

// Other systems refuse such names.
#ifdef __linux__
TEST(Replay, OddFileNamesStayApartAndHarmless) {
  const TempDir dir;
  for (const char* name :
       {"a\\xFE", "a\xFE", "a\xFF", "b\u202Etxt", "c\u00E9"}) {
    dir.Write(name, "000");
  }
  EXPECT_THAT(Lines(Output({"replay", dir.path(), "--json"})),
              testing::ElementsAre(
                  HasSubstr(R"(/a\\xFE")"), HasSubstr(R"(/a\\xFE/")"),
                  HasSubstr(R"(/a\\xFF/")"), HasSubstr(R"(/b\u202etxt")"),
                  HasSubstr("/c\u00E9\"")));
  EXPECT_THAT(Output({"replay", dir.path()}), HasSubstr("/b\\u202Etxt <=="));
  for (const char* command : {"replay", "solve", "verify"}) {
    EXPECT_THAT(
        RunQubic({command, dir.Path("no\u202E")}).err,
        testing::AllOf(HasSubstr("/no\\"), testing::Not(HasSubstr("\u202E"))));
  }
}
#endif

}  // namespace
}  // namespace qubic::test
