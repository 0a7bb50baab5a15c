// A match reports only what was really played, and by whom.
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "absl/strings/str_replace.h"
#include "tests/support/portable.h"
#include "tests/tools/cli/commands/match/match_fixture.h"

namespace qubic::match_test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class MatchIdentity : public Match {
 protected:
  void ExpectRefusal(const std::string& cause) {
    const std::string settings = test::Contents(folder_ + "/match.json");
    const test::RunResult result = Resume({"--games", "4"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr("engine 1 ("), HasSubstr(cause),
                                  HasSubstr("begin a new match")));
    EXPECT_FALSE(std::filesystem::exists(GamePath(3)));
    EXPECT_EQ(test::Contents(folder_ + "/match.json"), settings);
  }

  void ExpectToResume() {
    const test::RunResult result = Resume({"--games", "4"});
    EXPECT_THAT(result.out, HasSubstr(R"("forfeits":0,"games":4)"))
        << result.err;
  }
};

TEST_F(MatchIdentity, AReplacedProgramAddsNoGame) {
  const std::filesystem::path faulty = test::ProgramPath("faulty_engine");
  const std::string engine =
      dir_.Path("my engine" + faulty.extension().string());
  std::filesystem::copy_file(faulty, engine);
  Run(engine, {"--games", "2"});
  std::ofstream(engine, std::ios::app) << "rebuilt";
  ExpectRefusal("has changed");

  std::filesystem::remove(engine);
  ExpectRefusal("is missing");
  std::filesystem::copy_file(faulty, engine);
  ExpectToResume();
}

TEST_F(MatchIdentity, AFileInTheCommandOrInAnOptionIsPartOfTheEngine) {
  const Words names = {"an agent.py", "net.bin", "book.txt"};
  for (const std::string& name : names) dir_.Write(name, "old");
  Run(Faulty("none " + dir_.path() + " \"" + dir_.Path(names[0]) +
             "\" --weights=" + dir_.Path(names[1])),
      {"--games", "2", "--option1", "Book=" + dir_.Path(names[2])});
  for (const std::string& name : names) {
    dir_.Write(name, "new");
    ExpectRefusal(name + " has changed");
    dir_.Write(name, "old");
  }
  ExpectToResume();
}

TEST_F(MatchIdentity, AnEngineWithAnotherNameAddsNoGameUntilTheUserSaysSo) {
  Run(Faulty("none " + dir_.path()), {"--games", "2"});
  dir_.Write("renamed", "");
  ExpectRefusal("calls itself 'Other', and not 'Faulty'");
  dir_.Write("match/match.json",
             absl::StrReplaceAll(test::Contents(folder_ + "/match.json"),
                                 {{R"("identity")", R"("removed")"}}));
  ExpectToResume();
}

TEST_F(MatchIdentity, TheFilesThatAnEngineWritesAreNoPartOfIt) {
  const std::string log = dir_.Write("heard", "an earlier run\n");
  const std::string errors = dir_.Write("errors", "");
  Run(Faulty("noisy " + dir_.path() + " " + log + " 2>>" + errors),
      {"--games", "2"});
  ExpectToResume();
}

TEST_F(MatchIdentity, AProgramOnThePathIsPartOfTheEngine) {
  test::RequirePosix("a script");
  const test::ScopedVariable path("PATH",
                                  dir_.path() + ":" + std::getenv("PATH"));
  const std::string script = "#!/bin/sh\nexec " + Faulty();
  std::filesystem::permissions(dir_.Write("mine", script),
                               std::filesystem::perms::owner_all);
  Run("env A=1 mine", {"--games", "2"});
  dir_.Write("mine", script + "\n");
  ExpectRefusal("the file mine has changed");
}

TEST_F(MatchIdentity, AnEngineThatChangesBeforeARestartEndsTheMatch) {
  test::RequirePosix("a script");
  const std::string script =
      dir_.Write("engine", Faulty("crash") + "\necho >>\"$0\"\n");
  const test::RunResult result = Run("sh " + script, {"--games", "4"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.out, HasSubstr(ScoreText(0, 0, 1, 1)));
  EXPECT_THAT(result.err, HasSubstr("engine has changed"));
}

TEST_F(MatchIdentity, AMatchResumesFromAnyDirectory) {
  const auto run_in = [&](const std::string& directory,
                          const Words& arguments) {
    Words words = test::Qubic(arguments);
    words.insert(words.begin(),
                 {"sh", "-c", R"(cd "$0" && exec "$@")", dir_.Path(directory)});
    return test::RunProgram(words);
  };
  for (const auto& [directory, fault] :
       {std::pair("here", "none"), {"there", "crash"}}) {
    std::filesystem::create_directory(dir_.Path(directory));
    dir_.Write(directory + std::string("/engine"), "exec " + Faulty(fault));
  }
  run_in("here", {"match", "--engine", "sh engine", "--engine", Faulty(),
                  "--depth", "1", "--games", "2", "--out", "../match"});
  const auto resume = [&](const std::string& directory, const char* games) {
    return run_in(directory, {"match", "--resume", "../match", "--games", games,
                              "--log", "log", "--json"});
  };
  EXPECT_THAT(resume("there", "4").out, HasSubstr(R"("forfeits":0,"games":4)"));
  EXPECT_TRUE(std::filesystem::exists(dir_.Path("there/log")));

  std::filesystem::rename(dir_.Path("here"), dir_.Path("moved"));
  EXPECT_THAT(resume("there", "6").err,
              HasSubstr("the file engine has changed"));
  const test::RunResult moved = resume("moved", "6");
  EXPECT_THAT(moved.out, HasSubstr(R"("forfeits":0,"games":6)"));
  EXPECT_THAT(moved.err, HasSubstr("start in the current folder"));
}

TEST_F(Match, AnOptionsValueMustFitWhatTheEngineLists) {
  for (const std::string value : {"12", "deep"}) {
    const test::RunResult result =
        Run(Faulty("tunable"), {"--option1", "Depth=" + value});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_THAT(
        result.err,
        HasSubstr("takes a whole number from 1 to 9 for Depth, not '" + value));
  }
  EXPECT_THAT(
      Run(Faulty("tunable"), {"--option", "Depth=9", "--games", "1"}).err,
      AllOf(HasSubstr("engine 2 lists no options"),
            Not(HasSubstr("engine 1 "))));
}

TEST_F(Match, ADefaultNameHasItsOptionsBesideAnEngineOfAnotherName) {
  dir_.Write("renamed", "");
  Run(Faulty("none " + dir_.path()),
      {"--games", "1", "--option2", "Skill Level=2"});
  EXPECT_THAT(test::Contents(GamePath(1)),
              HasSubstr("# X: Other\n# O: Faulty (Skill Level=2)\n"));
}

TEST_F(Match, ResumingRemovesWhatAKilledMatchLeftHalfWritten) {
  Run(Faulty(), {"--games", "2"});
  const Words leftovers = {dir_.Write("match/.qubic-1f.tmp", "{"),
                           dir_.Write("match/games/.qubic-2e.tmp", "# Game")};
  const std::string users = dir_.Write("match/games/.notes.tmp", "mine");
  Resume();
  for (const std::string& path : leftovers)
    EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_TRUE(std::filesystem::exists(users));
}

#ifndef _WIN32
TEST_F(Match, AGameThatWasPausedIsPlayedAgain) {
  test::Process match(
      Command(Faulty("moves-on-cue " + dir_.path()), Faulty(),
              {"--games", "2", "--tc", "1000", "--concurrency", "2"}));
  while (!std::filesystem::exists(dir_.Path("struck")))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  match.Signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(1));
  dir_.Write("cue", "");
  match.Signal(SIGCONT);
  const test::RunResult result = match.Wait();
  EXPECT_THAT(result.out, HasSubstr(ScoreText(1, 0, 1, 0)));
  EXPECT_THAT(result.err, HasSubstr("so that game is played again"));
  const Words heard = test::Lines(test::Contents(dir_.Path("heard")));
  EXPECT_GT(std::ranges::count(heard, "uginewgame"), 2);
}
#endif

}  // namespace
}  // namespace qubic::match_test
