// `qubic play`, through the real program.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/game_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

RunResult PlayWith(std::vector<std::string> arguments,
                   const std::string& input) {
  arguments.insert(arguments.begin(),
                   {"play", "--time", "0.01", "--hash", "1"});
  RunResult result = RunQubic(arguments, input);
  EXPECT_EQ(result.exit_status, 0);
  return result;
}

Game SavedGame(const std::string& path) {
  return ReadGameFile(path).value().game;
}

TEST(Play, AtATerminalAsksBeforeAnUnsavedGameIsLost) {
  RequireLinux("util-linux's script");
  const TempDir dir;
  const auto typing = [&](const std::string& keys) {
    return RunProgram({"script", "-qec",
                       "'" + Qubic()[0] + "' play --side both", "/dev/null"},
                      keys)
        .out;
  };
  const std::string save = "save! " + dir.Path("game") + "\n";
  for (const std::string parting : {"exit\n", "quit\n", "new\n", "\4"}) {
    EXPECT_THAT(
        typing(absl::StrCat("000\n", parting, "no\n111\n", save, "exit\n")),
        AllOf(HasSubstr("is not saved"), HasSubstr("Saved to")));
    EXPECT_THAT(SavedGame(dir.Path("game")).moves(), ElementsAre(0, 21));
  }
  EXPECT_THAT(typing("000\nexit\nyes\n" + save), Not(HasSubstr("Saved to")));
  EXPECT_THAT(typing("000\n" + save + "exit\n"), Not(HasSubstr("not saved")));
  EXPECT_THAT(typing("exit\n"), Not(HasSubstr("not saved")));
}

TEST(Play, WarnsOfAMistypedMoveAndAsksAgain) {
  const RunResult result = PlayWith({}, "4 0 0\nhm\nudno\n1,1,1\n111\nredo");
  EXPECT_THAT(
      Lines(result.err),
      ElementsAre(
          StartsWith("'4 0 0' is off the board"),
          "'hm' is neither a move nor a command; type a move such as 3 0 3, or "
          "help.",
          "'udno' is neither a move nor a command; did you mean 'undo'?",
          "111 is already taken by X.", "There is nothing to put back."));
  EXPECT_THAT(result.out, HasSubstr("X moves to 1 1 1\nO moves to "));
  EXPECT_THAT(result.out, Not(HasSubstr("\033")));
}

TEST(Play, UndoesAPairOfMovesButNotTheEnginesOpening) {
  const TempDir dir;
  const RunResult result =
      PlayWith({"--side", "o", "--level", "10"},
               "undo\n012\nsave " + dir.Path("a") + "\nundo\nsave " +
                   dir.Path("b c") + "\nquit\nhm");
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr("no move to take back")));
  EXPECT_EQ(SavedGame(dir.Path("a")).moves().size(), 3);
  EXPECT_EQ(SavedGame(dir.Path("b c")).moves().size(), 1);
}

TEST(Play, AHintInALostGameSaysSo) {
  const RunResult result =
      PlayWith({"--moves", "000 333 001 332 010 222 020 111 002"}, "hint\n");
  EXPECT_THAT(result.out, HasSubstr(". Every move loses to best play.\n"));
}

TEST(Play, HintsTheWinAndCanTakeItBack) {
  const RunResult result =
      PlayWith({SourcePath("positions/boards/win-at-once.txt")},
               "hint\n003\n333\nundo\nlevel 11\nlevel 0\n003\n");
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("Hint: 0 0 3. It wins with best play."),
                    HasSubstr("    X   X   X   X    000 001 002 003\n"),
                    HasSubstr("X wins.\n"), HasSubstr("at level 0")));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr("after the end of the game"),
                          HasSubstr("a level from 0 to 10")));
}

TEST(Play, TheEngineTakesItsWin) {
  EXPECT_THAT(PlayWith({SourcePath("positions/boards/win-at-once.txt"),
                        "--side", "O", "--level", "10"},
                       "")
                  .out,
              AllOf(HasSubstr("X moves to 0 0 3\n"), HasSubstr("X wins.\n")));
}

TEST(Play, SaysWhyAndGivesTheValueOfEachMove) {
  const TempDir dir;
  const std::string board = dir.Write(
      "board",
      "XOOXOOXX-XXOOOXX/--OOOXOX--XO-XOO/OXOX-XOX-OXXOX-O/OXXX-XXOOOOXXXOO X");
  const RunResult result =
      RunQubic({"play", board, "--level", "10", "--time", "1000"},
               "why\nmoves\nwhy 120\nwhy 000\n120\nwhy\n");
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr("W wins (1): 211\nD draws (1): 120\n"),
            HasSubstr("1. X 120 (before: win, after: draw): "),
            HasSubstr(" The better move is 211, which "),
            test::ContainsRegex("\n2\\. O ... .before: draw, after: draw")));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr("No move has been played"),
                          HasSubstr("already taken")));
}

TEST(Play, ResigningEndsTheGameUntilItIsUndone) {
  const TempDir dir;
  const RunResult result = PlayWith(
      {"--level", "10"}, "000\nresign\n012\nmoves\nwhy\nsave " + dir.Path("a") +
                             "\nundo\nsave " + dir.Path("b") + "\nhint\n");
  EXPECT_THAT(result.out, AllOf(HasSubstr("X resigns. O wins.\n"),
                                HasSubstr("the value for X is: win.\n"),
                                HasSubstr("Hint: ")));
  EXPECT_THAT(Lines(result.err), ElementsAre(HasSubstr("You have resigned"),
                                             HasSubstr("The game is over")));
  EXPECT_EQ(Contents(dir.Path("a")),
            Contents(dir.Path("b")) + "# X resigns. O wins.\n");
  EXPECT_EQ(SavedGame(dir.Path("a")).moves().size(), 2);
}

TEST(Play, SaveReplacesAnotherFileOnlyWhenTold) {
  const TempDir dir;
  const std::string path = dir.Write("notes", "precious");
  EXPECT_THAT(
      Lines(PlayWith({}, "save " + path + "\nsave " + dir.Path("no/x")).err),
      ElementsAre(HasSubstr("exists"), HasSubstr("cannot write")));
  EXPECT_EQ(Contents(path), "precious");
  EXPECT_EQ(PlayWith({}, "save! " + path + "\n000\nsave " + path).err, "");
  EXPECT_EQ(SavedGame(path).moves().size(), 2);
}

TEST(Play, LetsTwoPeoplePlay) {
  const RunResult result = PlayWith(
      {"--side", "both"}, "000\n100\n001\n333\nundo\n101\n002\n102\n003\n");
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, AllOf(HasSubstr("O moves to 1 0 1\n"),
                                testing::EndsWith("X wins.\n")));
}

TEST(Play, RedoPutsBackWhatUndoOrNewTookAway) {
  const TempDir dir;
  const auto save = [&](const char* name) {
    return "save " + dir.Path(name) + "\n";
  };
  const RunResult result =
      PlayWith({}, "000\n" + save("played") + "undo\nredo\n" + save("redone") +
                       "new\n" + save("new") + save("played") + "redo\n" +
                       save("back") + "undo\n111\nredo\nrestart\n");
  EXPECT_EQ(SavedGame(dir.Path("played")).moves().size(), 2);
  EXPECT_EQ(Contents(dir.Path("redone")), Contents(dir.Path("played")));
  EXPECT_EQ(SavedGame(dir.Path("new")), Game());
  EXPECT_EQ(Contents(dir.Path("back")), Contents(dir.Path("played")));
  EXPECT_THAT(Lines(result.err),
              ElementsAre(HasSubstr("exists"), HasSubstr("nothing to put back"),
                          HasSubstr("or help")));
}

TEST(Play, BeginsWithTheRules) {
  EXPECT_THAT(RunQubic({"play"}).out,
              testing::StartsWith("Take turns to mark a cell: the first with "
                                  "four in a straight line"));
}

}  // namespace
}  // namespace qubic::test
