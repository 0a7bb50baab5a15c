// `qubic match` through the real program, with engines that misbehave.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "tests/support/portable.h"
#include "tests/tools/cli/commands/match/match_fixture.h"

namespace qubic::match_test {
namespace {

using test::ContainsRegex;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(Match, PlaysEachOpeningWithBothColoursAndSavesTheGames) {
  const test::RunResult result = Run(
      Faulty(), {"--games", "7", "--concurrency", "3", "--name1", "Ann"},
      std::string(kXWins) + "# a comment\n" + kOWins + kThreeMoves + kXWins);
  EXPECT_EQ(result.exit_status, 0) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr(R"("pairs":[0,0,3,0,0])"),
                                HasSubstr(R"("games":7)"),
                                HasSubstr(R"("complete":true)")));
  EXPECT_THAT(result.err, HasSubstr("7/7 games"));
  for (int number = 1; number < 7; number += 2) {
    const Game game = ReadGameFile(GamePath(number)).value().game;
    EXPECT_TRUE(game.position().finished());
    EXPECT_EQ(game, ReadGameFile(GamePath(number + 1)).value().game);
    EXPECT_THAT(test::Contents(GamePath(number)),
                AllOf(HasSubstr("# X: Ann\n# O: Faulty\n"),
                      HasSubstr("ms, depth 1, cp 7\n")));
    EXPECT_THAT(test::Contents(GamePath(number + 1)), HasSubstr("# O: Ann\n"));
  }
}

TEST_F(Match, OurOwnEngineIsRepeatableAndItsGamesReplay) {
  const std::string qubic = test::ProgramPath("qubic");
  const test::RunResult result = test::RunQubic(
      {"match", "--engine", qubic, "--engine", qubic, "--games", "2", "--nodes",
       "200", "--option", "Hash=1", "--out", folder_, "--json"});
  EXPECT_THAT(result.out, HasSubstr(R"("forfeits":0,"games":2,"score":0.5)"));
  EXPECT_EQ(ReadGameFile(GamePath(1)).value().game,
            ReadGameFile(GamePath(2)).value().game);
  const test::RunResult replay = test::RunQubic({"replay", GamePath(1)});
  EXPECT_EQ(replay.err, "");
  EXPECT_THAT(replay.out, AnyOf(EndsWith("wins.\n"), EndsWith("Draw.\n")));
}

TEST_F(Match, CountsADraw) {
  const char* one_cell_left =
      "-XXOXOOOXXOOXOXX/XXXOOXXXXOXXXOOO/OOOXXOOOOXXOOXOO/OXXXOXXOOOXXXOOX O\n";
  EXPECT_THAT(Run(Faulty(), {"--games", "2"}, one_cell_left).out,
              HasSubstr(ScoreText(0, 2, 0, 0)));
}

TEST_F(Match, PrintsAStandingForPeople) {
  const test::RunResult result = test::RunQubic(
      {"match", "--engine", Faulty(), "--engine", Faulty("crash"), "--games",
       "4", "--no-save", "--margin", "100000", "--sprt", "0,10"});
  EXPECT_EQ(result.out,
            "Faulty #1 against Faulty #2\n"
            "Games     4 of 4\n"
            "Result    4 won, 0 drawn, 0 lost: 100.0%\n"
            "Pairs     0 0 0 0 2 (with 0, 0.5, 1, 1.5 and 2 points)\n"
            "Elo       +inf (95%: -83.0 to +inf), LOS 95.2%\n"
            "SPRT      LLR 0.06 (-2.94, 2.94) for Elo 0 against 10: undecided\n"
            "Forfeits  4 by Faulty #2 (crash)\n");
}

TEST_F(Match, TheSeedDecidesTheOpenings) {
  const auto first_opening = [this](const char* seed) {
    std::filesystem::remove_all(folder_);
    test::RunQubic({"match", "--engine", Faulty("crash"), "--engine",
                    Faulty("crash"), "--games", "1", "--out", folder_, "--seed",
                    seed});
    return ReadGameFile(GamePath(1)).value().game.start();
  };
  const Position opening = first_opening("5");
  EXPECT_EQ(first_opening("5"), opening);
  EXPECT_NE(first_opening("6"), opening);
}

TEST_F(Match, GivesEachEngineItsOwnOptionsAndLimits) {
  const test::TempDir first;
  const test::TempDir second;
  test::RunProgram(Command(Faulty("none " + first.path()),
                           Faulty("none " + second.path()),
                           {"--games", "1", "--tc", "500+1000", "--movetime2",
                            "7", "--depth", "3", "--nodes2", "99", "--option",
                            "Hash=8", "--option1", "Skill Level = 2"}));
  EXPECT_THAT(
      test::Contents(first.Path("heard")),
      AllOf(HasSubstr("setoption name Hash value 8\n"),
            HasSubstr("setoption name Skill Level value 2\n"),
            HasSubstr("go p1time 500000 p2time 500000 p1inc 1000000 p2inc "
                      "1000000 depth 3\n"),
            // The first move's time is gone, and its increment earned.
            ContainsRegex("go p1time 14..... ")));
  EXPECT_THAT(
      test::Contents(second.Path("heard")),
      AllOf(HasSubstr("setoption name Hash value 8\n"), Not(HasSubstr("Skill")),
            HasSubstr("go movetime 7 depth 3 nodes 99\n")));
}

TEST_F(Match, AnEngineThatListsASeedGetsAnotherForEachPair) {
  const auto seeds = [this](const char* fault, Words more) {
    const test::TempDir heard;
    std::filesystem::remove_all(folder_);
    more.insert(more.end(), {"--games", "8"});
    Run(Faulty(fault + (" " + heard.path())), more, kXWins);
    std::string values;
    for (const std::string& line :
         test::Lines(test::Contents(heard.Path("heard")))) {
      if (line.starts_with("setoption"))
        values += line.substr(line.rfind(' ') + 1);
    }
    return values;
  };
  // The engine's range is 5 to 8, and each seed serves two games.
  const std::string usual = seeds("seeded", {});
  ASSERT_EQ(usual.size(), 8);
  EXPECT_EQ(std::set(usual.begin(), usual.end()),
            (std::set{'5', '6', '7', '8'}));
  for (int game = 0; game < 8; game += 2)
    EXPECT_EQ(usual[game], usual[game + 1]);
  EXPECT_EQ(seeds("seeded", {"--seed", "1"}), usual);
  EXPECT_NE(seeds("seeded", {"--seed", "3"}), usual);
  EXPECT_EQ(seeds("seeded", {"--option1", "seed = 7"}), "7");
  EXPECT_EQ(seeds("none", {}), "");
}

TEST_F(Match, AMatchOfAnEarlierReleaseGoesOnWithoutSeeds) {
  Run(Faulty("seeded " + dir_.path()), {"--games", "1"});
  const std::string settings = "match/match.json";
  dir_.Write(settings, absl::StrReplaceAll(
                           test::Contents(dir_.Path(settings)),
                           {{"seed_engines", "a"}, {"start_timeout_ms", "b"}}));
  std::filesystem::remove(dir_.Path("heard"));
  for (const char* games : {"2", "3"})
    EXPECT_EQ(Resume({"--games", games}).exit_status, 0);
  EXPECT_THAT(test::Contents(dir_.Path("heard")),
              AllOf(HasSubstr("\ngo "), Not(HasSubstr("Seed"))));
}

TEST_F(Match, DefaultNamesShowTheOptionsAndTheLimitsThatDiffer) {
  Run(Faulty(), {"--games", "1", "--option", "Hash=8", "--option", "Threads=1",
                 "--option1", "hash = 2", "--depth", "3", "--nodes2", "99"});
  EXPECT_THAT(test::Contents(GamePath(1)),
              HasSubstr("# X: Faulty (Threads=1, hash=2)\n"
                        "# O: Faulty (Hash=8, Threads=1, nodes 99)\n"));
}

TEST_F(Match, AnOpeningMayBeStartposOrMoves) {
  const std::string after =
      "X---------------/-----O----------/----------------/---------------- X";
  const std::string first =
      "X---------------/----------------/----------------/---------------- O";
  const std::pair<std::string, std::string> cases[] = {
      {"startpos", ToNotation(Position())},
      {"\xEF\xBB\xBF"
       "000 111  # two moves\r",
       after},
      {"1. 0 0 0  1 1 1", after},
      {"position startpos moves 000 111", after},
      {first + " moves 111", after},
      {"moves\n000", first},
      {"startpos moves", ToNotation(Position())},
      {'"' + first + "\",moves,111", after},
      {first + " draw", first}};
  for (const auto& [line, expected] : cases) {
    std::filesystem::remove_all(folder_);
    ASSERT_EQ(Run(Faulty("no-move"), {"--games", "1"}, line + "\n").exit_status,
              0)
        << line;
    EXPECT_EQ(ToNotation(ReadGameFile(GamePath(1)).value().game.start()),
              expected);
  }
}

TEST_F(Match, SprtStopsWhenDecided) {
  const test::RunResult result =
      Run(Faulty("no-move"), {"--sprt", "0,200", "--concurrency", "2"},
          test::Contents(test::SourcePath("positions/openings.txt")));
  EXPECT_THAT(result.out, AllOf(HasSubstr(R"("pairs":[5,0,0,0,0])"),
                                HasSubstr(R"("verdict":"H0")"),
                                HasSubstr(R"("complete":true)")));
  EXPECT_EQ(Resume().out, result.out);
}

TEST_F(Match, RepeatedGamesAreNoEvidence) {
  const test::RunResult result =
      Run(Faulty("no-move"),
          {"--games", "20", "--sprt", "0,200", "--concurrency", "2"});
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr(R"("pairs":[10,0,0,0,0],"elo":null)"),
            HasSubstr(R"("los":null)"), HasSubstr(R"("verdict":"undecided")"),
            HasSubstr(R"("repeated_games":18,"distinct_pairs":[1,0,0,0,0])")));
  EXPECT_THAT(result.err, HasSubstr("warning: games are repeating"));
  EXPECT_EQ(Resume().out, result.out);
  EXPECT_THAT(
      test::RunQubic({"match", "--resume", folder_}).out,
      HasSubstr("Repeats   18 of the games; the statistics use 1 of 10 pairs"));
}

TEST_F(Match, TheSameMovesWithTheSidesSwappedAreNoRepeat) {
  const test::RunResult result =
      Run(Faulty(), {"--games", "4"}, std::string(kXWins) + kThreeMoves);
  EXPECT_THAT(result.out, HasSubstr(R"("repeated_games":0)"));
  EXPECT_THAT(result.err, Not(HasSubstr("warning")));
}

struct Misdeed {
  const char* name;
  const char* reason;
};

class MatchFault : public Match,
                   public ::testing::WithParamInterface<Misdeed> {};

TEST_P(MatchFault, ForfeitsOneGameAndTheEngineIsRestarted) {
  // Without the fault, X would win every game.
  const test::RunResult result =
      Run(Faulty(std::string(GetParam().name) + " " + dir_.path()),
          {"--games", "4"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.out, HasSubstr(ScoreText(1, 0, 3, 1)));
  EXPECT_THAT(result.err, HasSubstr(GetParam().reason));
  EXPECT_THAT(test::Contents(GamePath(1)),
              HasSubstr(std::string("# Forfeit: X ") + GetParam().reason));
  EXPECT_THAT(test::Contents(dir_.Path("heard")), HasSubstr("\nugi\n"));
  EXPECT_EQ(Resume().out, result.out);
}

INSTANTIATE_TEST_SUITE_P(
    Each, MatchFault,
    ::testing::Values(
        Misdeed{"crash", "crash: exited with status 3 (out of cheese)"},
        Misdeed{"killed", "crash: "},
        Misdeed{"crash-between-games", "crash: exited with status 4"},
        Misdeed{"flood", "flood: wrote megabytes without answering"},
        Misdeed{"endless-line", "flood: wrote a line of over 64 KiB"},
        Misdeed{"taken", "illegal: 000 is already taken by O"},
        Misdeed{"off-board", "illegal: '400' is off the board"},
        Misdeed{"gibberish", R"(illegal: '\x1B[2J\xFF' is not a move)"},
        Misdeed{"no-move", "illegal: '(none)' is not a move"}),
    [](const auto& test) {
      return absl::StrReplaceAll(test.param.name, {{"-", "_"}});
    });

TEST_F(Match, ASilentEngineForfeitsUnderEveryKindOfLimit) {
  const std::pair<Words, const char*> cases[] = {
      {{"--movetime", "5"}, "time: no move within 5 ms and the margin of 1 ms"},
      {{"--tc", "0.007+9"}, "time: no move within 7 ms"},
      {{"--depth", "1", "--timeout", "0.009"}, "hang: no move within 9 ms"}};
  for (auto [limits, reason] : cases) {
    std::filesystem::remove_all(folder_);
    limits.insert(limits.end(), {"--games", "1", "--margin", "1"});
    const test::RunResult result = Run(Faulty("hang"), limits);
    EXPECT_THAT(result.out, HasSubstr(ScoreText(0, 0, 1, 1)));
    EXPECT_THAT(result.err, HasSubstr(reason));
  }
}

TEST_F(Match, HarmlessOdditiesAreForgiven) {
  for (const char* oddity :
       {"twice", "noisy", "slow", "uci-only", "cr", "spaced"}) {
    std::filesystem::remove_all(folder_);
    EXPECT_THAT(Run(Faulty(oddity), {"--games", "2", "--movetime", "1"}).out,
                HasSubstr(ScoreText(1, 0, 1, 0)))
        << oddity;
  }
}

TEST_F(Match, AnEngineThatWillNotStartIsAnError) {
  const test::RunResult result = Run("./no-such-engine", {});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("engine 1 (./no-such-engine) will not "
                                    "start: exited with status "));
  EXPECT_FALSE(std::filesystem::exists(folder_));
}

TEST_F(Match, AFailedRestartEndsTheMatchWithItsStanding) {
  const test::RunResult result =
      Run(Faulty("crash-for-good " + dir_.path()), {});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.out, HasSubstr(ScoreText(0, 0, 1, 1)));
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("will not start"), HasSubstr("--resume")));
}

TEST_F(Match, ABadFolderIsRefusedBeforeAnyMoveAndNoInputIsReplaced) {
  for (const std::string name : {"match.json", "games/000001.txt", "games"}) {
    const test::TempDir out;
    if (name != "games") std::filesystem::create_directory(out.Path("games"));
    const std::string openings = out.Write(name, kXWins);
    const test::RunResult result = test::RunQubic(
        {"match", "--engine", Faulty("none " + dir_.path()), "--engine",
         Faulty(), "--openings", openings, "--out", out.path()});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(result.err, HasSubstr(out.path() + ": error: "));
    EXPECT_EQ(test::Contents(openings), kXWins);
  }
  EXPECT_THAT(test::Contents(dir_.Path("heard")), Not(HasSubstr("\ngo ")));
}

TEST_F(Match, ResumingFillsGapsAndCanLengthenTheMatch) {
  Run(Faulty(), {"--games", "4"});
  std::filesystem::remove(GamePath(2));
  std::filesystem::copy(GamePath(1), folder_ + "/games/000001 copy.txt");
  const test::RunResult result = Resume({"--games", "6"});
  EXPECT_THAT(result.out, HasSubstr(ScoreText(3, 0, 3, 0)));
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("Game 2:"), Not(HasSubstr("Game 3:"))));
  EXPECT_EQ(Resume().out, result.out);
  EXPECT_EQ(Resume({"--games", "5"}).exit_status, 2);
  EXPECT_EQ(Resume({"--depth", "5"}).exit_status, 2);
  // The match has another margin than this, the default.
  EXPECT_EQ(Resume({"--margin", "100"}).exit_status, 2);
  EXPECT_THAT(Run(Faulty(), {}).err, HasSubstr("already holds a match"));
}

TEST_F(Match, ResumingRefusesDamagedFiles) {
  Run(Faulty(), {"--games", "2"});
  const auto expect_refusal = [this](const std::string& name,
                                     const std::string& from,
                                     const std::string& to, const char* cause) {
    const std::string sound = test::Contents(dir_.Path(name));
    dir_.Write(name, absl::StrReplaceAll(sound, {{from, to}}));
    const test::RunResult result = Resume();
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr(name), HasSubstr(cause)));
    dir_.Write(name, sound);
  };
  const std::string game = "match/games/000002.txt";
  expect_refusal(game, "0 0 3", "", "must end by its moves or by a forfeit");
  expect_refusal(game, "Game 2", "Game 1", "not game 2 of this match");
  expect_refusal(game, test::Contents(dir_.Path(game)), "", "remove the file");
  const std::string settings = "match/match.json";
  expect_refusal(settings, R"("version": 3)", R"("version": 4)",
                 "version is 4");
  expect_refusal(settings, R"("games": 2)", R"("games": -2)", "out of range");
  expect_refusal(settings, R"("seed")", R"("sod")", "'seed' not found");
  expect_refusal(settings, "}", "", "parse error");
}

TEST_F(Match, RefusesBadOpeningsWithTheirPlace) {
  const std::string finished = absl::StrReplaceAll(kXWins, {{"-XXX", "XXXX"}});
  EXPECT_THAT(Run(Faulty(), {}, kXWins + finished).err,
              HasSubstr("openings.txt:2:1: error: an opening must be"));
  EXPECT_THAT(Run(Faulty(), {}, "# none\n").err, HasSubstr("no openings"));
  EXPECT_THAT(
      Run(Faulty(), {}, "000\nstartpos moves 000 111 000\n").err,
      HasSubstr("openings.txt:2:24: error: 000 is already taken by X\n"));
  EXPECT_THAT(Run(Faulty(), {}, "000 100 001 101 002 102 003\n").err,
              HasSubstr("must be unfinished"));
  EXPECT_THAT(Run(Faulty(), {}, kXWins + 1).err,
              Not(HasSubstr("is not a move")));
  EXPECT_EQ(Run(Faulty(), {}, "nonsense\n").exit_status, 1);
  EXPECT_THAT(
      Run(Faulty(), {"--games", "1"},
          absl::StrReplaceAll(kXWins, {{"\n", " 333"}}))
          .err,
      HasSubstr("openings.txt:1:71: error: a cell follows the position"));
}

TEST_F(Match, RefusesWrongUsage) {
  const Words cases[] = {{"--engine", "third", "--sprt", "0,5"},
                         {"--depth3", "1"},
                         {"--start-timeout", "0"},
                         {"--games", "0"},
                         {"--tc", "fast"},
                         {"--tc", "0+1"},
                         {"--tc", "nan"},
                         {"--tc", "1+-1"},
                         {"--tc", "1+1", "--movetime", "5"},
                         {"--sprt", "5"},
                         {"--sprt", "5,0"},
                         {"--sprt", "0,5", "--alpha", "0"},
                         {"--option", "=1"},
                         {"--option", "Hash=1\nquit"},
                         {"--no-save"}};
  for (const Words& arguments : cases) {
    EXPECT_EQ(Run(Faulty(), arguments).exit_status, 2) << arguments.back();
  }
}

#ifndef _WIN32
TEST_F(Match, TheHintToResumeCanBePastedIntoAShell) {
  for (const std::string folder :
       {"plain", "Ann's $match", "-dash", "a'\\\033[2J\xFF\n1"}) {
    if (folder.ends_with('1')) test::RequireLinux("a name that is not UTF-8");
    const test::TempDir here;
    const auto run_here = [&](const std::string& script, Words words) {
      words.insert(words.begin(),
                   {"bash", "-c", "cd \"$0\" && " + script, here.path()});
      return test::RunProgram(words);
    };
    const test::RunResult stopped =
        run_here(R"("$@")", test::Qubic({"match", "--out=" + folder, "--engine",
                                         Faulty("crash-for-good ."), "--engine",
                                         Faulty(), "--margin", "100000"}));
    EXPECT_THAT(stopped.err, Not(HasSubstr("\033")));
    const std::string hint = test::Lines(stopped.err).back();
    const std::string command = hint.substr(hint.find("qubic match"));
    const test::RunResult pasted = run_here(
        R"(qubic() { [[ $# == 3 && $3 != -* ]] && cat "$3/match.json"; }; )" +
            command,
        {});
    EXPECT_THAT(pasted.out, HasSubstr("qubic-match")) << hint;
  }
}

TEST_F(Match, NamesOfAnyBytesAreResumedAndShownHarmlessly) {
  test::RequireLinux("a name that is not UTF-8");
  const std::string engine = dir_.Path("caf\xE9 \\x41");
  test::MakeSymlink(test::ProgramPath("faulty_engine"), engine);
  test::RunProgram(Command(
      engine, Faulty("none " + dir_.path()),
      {"--games", "1", "--name1", "\033[2J\xFF", "--option2", "Book=\xFF"}));
  std::filesystem::remove(dir_.Path("heard"));
  const test::RunResult resumed =
      test::RunQubic({"match", "--resume", folder_, "--games", "2"});
  EXPECT_EQ(resumed.exit_status, 0) << resumed.err;
  EXPECT_THAT(test::Contents(dir_.Path("heard")), HasSubstr("value \xFF\n"));
  for (const std::string& text :
       {resumed.out, resumed.err, test::Contents(GamePath(2))}) {
    EXPECT_THAT(text,
                AllOf(HasSubstr(R"(\x1B[2J\xFF)"), Not(HasSubstr("\033"))));
  }
}

#if defined(NDEBUG)  // Sanitizers need more address space than the limit gives.
TEST_F(Match, GoesOnWithTheThreadsThatItCanHave) {
  test::RequireLinux("a stack of 1 GB, and a limit on the address space");
  Words command =
      Command(Faulty(), Faulty(), {"--games", "4", "--concurrency", "4"});
  // Room for the stacks of two threads.
  command.insert(
      command.begin(),
      {"sh", "-c", R"(ulimit -s 1000000 && ulimit -v 2800000 && "$@")", "sh"});
  const test::RunResult result = test::RunProgram(command);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.out, HasSubstr(ScoreText(2, 0, 2, 0)));
  EXPECT_THAT(result.err, HasSubstr("warning: cannot start a thread"));
}
#endif

class MatchSignal : public Match, public ::testing::WithParamInterface<int> {};

TEST_P(MatchSignal, LeavesNoProcessAndResumesWithEveryGameOnce) {
  // In game 3 the engine hangs, with a child of its own that holds the pipe.
  const std::string pipe = dir_.Path("heartbeat");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  test::Process match(Command(Faulty("stall " + dir_.path()), Faulty(),
                              {"--games", "6"}, kXWins));
  std::ifstream held(pipe);  // Opens once there is a writer.
  EXPECT_THAT(Resume().err, HasSubstr("another match is running here"));
  match.Signal(GetParam());
  const test::RunResult stopped = match.Wait();
  // Returns once the writer is gone.
  EXPECT_TRUE(held.ignore(std::numeric_limits<std::streamsize>::max()).eof());
  if (GetParam() != SIGKILL) {
    EXPECT_EQ(stopped.exit_status, 130);
    EXPECT_THAT(stopped.out, AllOf(HasSubstr(ScoreText(1, 0, 1, 0)),
                                   HasSubstr(R"("complete":false)")));
  }

  std::filesystem::remove(pipe);
  const test::RunResult resumed = Resume({"--concurrency", "2"});
  EXPECT_THAT(resumed.out, HasSubstr(ScoreText(3, 0, 3, 0)));
  EXPECT_THAT(resumed.err,
              AllOf(Not(HasSubstr("Game 2:")), HasSubstr("Game 3:")));
}

INSTANTIATE_TEST_SUITE_P(Each, MatchSignal,
                         ::testing::Values(SIGINT, SIGTERM, SIGKILL));
#endif  // _WIN32

}  // namespace
}  // namespace qubic::match_test
