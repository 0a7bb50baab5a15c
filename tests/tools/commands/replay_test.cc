// `qubic replay`, through the real program.

#include <algorithm>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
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

}  // namespace
}  // namespace qubic::test
