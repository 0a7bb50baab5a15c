// The protocol's rules that a transcript cannot state.
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "engine/formats/words.h"
#include "engine/game.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::vector<std::string> Replies(const std::string& input) {
  const RunResult result = RunQubic({}, input);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.err, "");
  return Lines(result.out);
}

std::vector<std::string> WordsAfter(const std::string& line, const char* key) {
  const std::vector<std::string_view> words = Words(line);
  const auto found = std::find(words.begin(), words.end(), key);
  return {found == words.end() ? found : found + 1, words.end()};
}

TEST(Pipe, TakesAMarkAnyLineEndAndAnySpacing) {
  EXPECT_THAT(Replies("\xEF\xBB\xBF position\tstartpos  moves 000 \r\n\r\n"
                      "query   p1turn\risready"),
              ElementsAre("response false", "readyok"));
}

TEST(Pipe, RefusesALongLineAndForgetsThePositionItWouldHaveSet) {
  std::string longest = "position startpos moves 000";
  longest.resize(kMaxLineBytes, ' ');
  EXPECT_THAT(
      Replies(longest + "\nquery p1turn\n" + longest + " \nquery p1turn\n" +
              std::string(1 << 20, 'x') + "\nisready\n"),
      ElementsAre("response false", HasSubstr("longer than 64 KiB"),
                  HasSubstr("no position"), "response error",
                  HasSubstr("longer than 64 KiB"), "readyok"));
}

TEST(Pipe, OfLongLinesOnlyASearchGetsABestMove) {
  const std::string padding(kMaxLineBytes, ' ');
  EXPECT_THAT(Replies("go perft 1" + padding + "\ngo" + padding + "\n"),
              ElementsAre(HasSubstr("longer than 64 KiB"),
                          HasSubstr("longer than 64 KiB"), "bestmove (none)"));
}

TEST(Pipe, AnswersNothingAfterAGarbledMove) {
  EXPECT_THAT(
      Replies(Contents(SourcePath("tests/engine/inputs/garbled-move.txt"))),
      ElementsAre(HasSubstr("error: '0O1' is not a move"),
                  HasSubstr("no position"), "bestmove (none)"));
}

TEST(Pipe, ReadsPathsWithSpacesAndTheWordMoves) {
  const TempDir dir;
  for (const char* name : {"a  b.txt", "my moves 1.txt"}) {
    const std::string path = dir.Write(name, "000\n");
    for (const std::string& given : {path, '"' + path + '"'}) {
      const std::string command = "position file " + given;
      EXPECT_THAT(Replies(command + "\nquery p1turn\n"),
                  ElementsAre("response false"));
      EXPECT_THAT(Replies(command + " moves 111\nquery p1turn\n"),
                  ElementsAre("response true"));
    }
  }
}

TEST(Pipe, EndsQuietlyWhenStdoutCloses) {
  Process engine(Qubic());
  engine.CloseOutput();
  engine.Send("go infinite\nisready");
  const RunResult result = engine.Wait();
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.err, "");
}

TEST(Pipe, AnswersAScriptLongerThanItsQueue) {
  constexpr size_t kQueries = 20'000;
  std::string script;
  for (size_t i = 0; i < kQueries; ++i) script += "query p1turn\n";
  Process engine(Qubic());
  engine.Write("go infinite\n" + script + "stop\n");
  engine.ReadUntil("bestmove");
  engine.Write(script);
  EXPECT_EQ(Lines(engine.Finish().out).size(), 2 * kQueries);
}

#if defined(NDEBUG)  // Sanitizers need more address space than the limit gives.
TEST(Pipe, KeepsTheOldTableWhenAHashCannotBeHad) {
  RequireLinux("ulimit -v");
  const RunResult result =
      RunProgram({"sh", "-c", "ulimit -v 2000000 && exec \"$0\"", Qubic()[0]},
                 "setoption name Hash value 100000\ngo depth 2\n");
  EXPECT_THAT(result.out, StartsWith("info string error: "));
  EXPECT_THAT(result.out, HasSubstr("\nbestmove 000\n"));
}

TEST(Pipe, ShortOfMemoryStillMovesAndSaysWhatWasUsed) {
  RequireLinux("ulimit -v");
  std::string said;
  for (int megabytes = 26; megabytes < 110; megabytes += 3) {
    const RunResult result =
        RunProgram({"sh", "-c",
                    "ulimit -s 8192 && ulimit -v " +
                        std::to_string(megabytes * 1024) + " && exec \"$0\"",
                    Qubic()[0]},
                   "setoption name OwnBook value false\n"
                   "setoption name Threads value 2\ngo depth 3\n");
    EXPECT_EQ(result.exit_status, 0) << megabytes;
    EXPECT_THAT(result.out, test::ContainsRegex("bestmove [0-3]")) << megabytes;
    if (megabytes < 64) {
      EXPECT_THAT(result.out, HasSubstr("warning: short of memory"))
          << megabytes;
    }
    said += result.out;
  }
  EXPECT_THAT(said, HasSubstr("played at level 6, not 10"));
  EXPECT_THAT(said, HasSubstr("and Threads 1, not 64 and 2"));
}

TEST(Pipe, ShortOfMemoryBenchFailsRatherThanCountFewerNodes) {
  RequireLinux("ulimit -v");
  const std::string whole = RunProgram({Qubic()[0], "bench"}, "").out;
  std::string errors;
  for (int megabytes = 12; megabytes < 64; megabytes += 3) {
    const RunResult result =
        RunProgram({"sh", "-c",
                    "ulimit -v " + std::to_string(megabytes * 1024) +
                        " && exec \"$0\" bench",
                    Qubic()[0]},
                   "");
    errors += result.err;
    if (result.exit_status != 0) continue;
    EXPECT_THAT(result.out, StartsWith(whole.substr(0, whole.find("nodes"))));
    break;
  }
  EXPECT_THAT(errors, HasSubstr("error: out of memory"));
}
#endif

TEST(Go, EndsWithALegalLineThatStartsWithTheBestMove) {
  Random random(5);
  Process engine(Qubic());
  for (int i = 0; i < 60; ++i) {
    const Position position = RandomPosition(random, i % 50);
    engine.Send(i % 3 == 0 ? "setoption name MultiPV value 3"
                           : "setoption name MultiPV value 1");
    engine.Send("position fen " + ToNotation(position));
    engine.Send(i % 2 == 0 ? "go nodes 500" : "go solve nodes 500");
    const std::vector<std::string> lines = engine.ReadUntil("bestmove");
    ASSERT_GE(lines.size(), 2);
    const std::vector<std::string> pv =
        WordsAfter(lines[lines.size() - 2], "pv");
    ASSERT_FALSE(pv.empty());
    EXPECT_EQ(lines.back(), "bestmove " + pv[0]);
    Game game(position);
    for (const std::string& move : pv) EXPECT_TRUE(game.Play(move).ok());
  }
}

TEST(Go, GivesEachEstimateTheDepthThatItCameFrom) {
  // A search that stops midway through a depth has reached only some moves.
  int mixed = 0;
  for (const int nodes : {3000, 4500, 6000, 9000}) {
    const std::vector<std::string> lines = Replies(
        "setoption name OwnBook value false\n"
        "setoption name MultiPV value 12\nposition startpos moves 001\ngo "
        "nodes " +
        std::to_string(nodes) + "\n");
    ASSERT_GE(lines.size(), 14);
    std::set<std::string> depths;
    for (size_t i = lines.size() - 14; i < lines.size() - 2; ++i) {
      depths.insert(WordsAfter(lines[i], "depth").at(0));
    }
    mixed += depths.size() > 1;
  }
  EXPECT_GT(mixed, 0);
}

TEST(Go, KnowsTheOpeningsUnlessTheBookIsOffOrTheLevelIsLower) {
  const auto proves_a_win = [](const std::string& option) {
    return RunQubic({}, option + "\ngo nodes 500\n").out.find("wdl 1000 0 0") !=
           std::string::npos;
  };
  EXPECT_TRUE(proves_a_win(""));
  EXPECT_FALSE(proves_a_win("setoption name OwnBook value false"));
  EXPECT_FALSE(proves_a_win("setoption name Skill Level value 9"));
}

TEST(Go, ClampsMultiPvToTheLegalMoves) {
  Random random(6);
  const Position position = RandomQuietPosition(random, 54);
  std::set<std::string> ranks;
  for (const std::string& line :
       Replies("setoption name MultiPV value 500\nposition fen " +
               ToNotation(position) + "\ngo depth 2\n")) {
    if (line.starts_with("info"))
      ranks.insert(WordsAfter(line, "multipv").at(0));
  }
  EXPECT_EQ(ranks.size(), 10);
}

TEST(Go, SolveGivesTheValueOfMinimax) {
  constexpr const char* kWdl[] = {"wdl 0 0 1000", "wdl 0 1000 0",
                                  "wdl 1000 0 0"};
  Random random(7);
  Process engine(Qubic());
  for (int i = 0; i < 24; ++i) {
    const int value = i % 3 - 1;
    Position position;
    do {
      position = value == 0 ? RandomQuietPosition(random, 55)
                            : RandomPosition(random, 54);
    } while (Minimax(position) != value);
    engine.Send("position fen " + ToNotation(position) + "\ngo solve");
    const std::vector<std::string> lines = engine.ReadUntil("bestmove");
    EXPECT_THAT(lines.at(lines.size() - 2), HasSubstr(kWdl[value + 1]));
  }
}

uint64_t NaivePerft(const NaiveBoard& board, int depth) {
  if (depth == 0) return 1;
  if (board.Finished()) return 0;
  uint64_t paths = 0;
  for (const Point move : board.EmptyPoints()) {
    paths += NaivePerft(board.After(move), depth - 1);
  }
  return paths;
}

TEST(Go, PerftAgreesWithTheArrayModel) {
  Random random(8);
  Process engine(Qubic());
  for (int depth = 1; depth <= 10; ++depth) {
    const Position position = RandomPosition(random, depth < 5 ? 48 : 56);
    engine.Send("position fen " + ToNotation(position));
    engine.Send("go perft " + std::to_string(depth));
    EXPECT_EQ(engine.ReadUntil("Nodes").back(),
              "Nodes searched: " +
                  std::to_string(NaivePerft(NaiveBoard(position), depth)));
  }
}

TEST(Protocol, TheDocumentedScriptDrivesTheEngine) {
  RequirePosix("bash");
  const RunResult result = RunProgram(
      {SourcePath("docs/examples/self-play"), Qubic()[0], "nodes 200"});
  EXPECT_EQ(result.exit_status, 0);
  const RunResult replay = RunQubic({"replay", "-", "--final"}, result.out);
  EXPECT_EQ(replay.err, "");
  EXPECT_THAT(Lines(replay.out).back(),
              testing::AnyOf("X wins.", "O wins.", "Draw."));
}

}  // namespace
}  // namespace qubic::test
