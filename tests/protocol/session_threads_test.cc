#include <algorithm>
#include <future>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "protocol/session.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

size_t CountStarting(const std::vector<std::string>& lines,
                     std::string_view prefix) {
  return std::count_if(
      lines.begin(), lines.end(),
      [&](const std::string& line) { return line.starts_with(prefix); });
}

// However commands and searches interleave, each gets exactly one reply.
TEST(Session, AnswersEveryCommandOfARandomScriptOnce) {
  const std::vector<std::string> commands = {
      "go infinite",
      "go ponder nodes 50",
      "go nodes 200",
      "go solve nodes 200",
      "go",
      "stop",
      "stop",
      "ponderhit",
      "isready",
      "query block",
      "position startpos moves 001 111",
      "position startpos moves 000 100 001 101 002 102",
      "position startpos moves 000 100 001 101 002 102 003",
      "position nowhere",
      "ucinewgame",
      "setoption name Threads value 2",
      "setoption name Threads value 1"};
  Random random(9);
  for (int round = 0; round < 20; ++round) {
    std::vector<std::string> script = {"setoption name Hash value 1"};
    for (int i = 0; i < 30; ++i) {
      script.push_back(commands[random() % commands.size()]);
    }
    if (round % 2 == 0) script.emplace_back("quit");
    std::string output;
    {
      protocol::Session session(
          [&](std::string_view lines) { output += lines; });
      for (const std::string& line : script) {
        EXPECT_EQ(session.Accept({1, line, false}), line != "quit");
      }
    }
    const std::vector<std::string> replies = Lines(output);
    EXPECT_EQ(CountStarting(replies, "bestmove"), CountStarting(script, "go"));
    EXPECT_EQ(CountStarting(replies, "readyok"),
              CountStarting(script, "isready"));
    EXPECT_EQ(CountStarting(replies, "response"),
              CountStarting(script, "query"));
  }
}

TEST(Session, IsReadyDoesNotWaitForBench) {
  std::promise<void> all_sent;
  const std::shared_future<void> gate = all_sent.get_future();
  std::string output;
  {
    // The first reply holds the worker until the rest is in the queue.
    protocol::Session session([&](std::string_view lines) {
      gate.wait();
      output += lines;
    });
    for (const char* line : {"query p1turn", "bench", "isready"}) {
      session.Accept({1, line, false});
    }
    all_sent.set_value();
  }
  EXPECT_THAT(Lines(output), testing::ElementsAre("response true", "readyok",
                                                  testing::EndsWith(" nps")));
}

class NotingWatcher : public protocol::SearchWatcher {
 public:
  void SearchBegan(bool /*has_limit*/) override { notes += "began\n"; }
  void SearchEnded() override { notes += "ended\n"; }
  protocol::Halt halt() override { return protocol::Halt::kStop; }

  std::string notes;
};

// While a search has begun and not ended, the session answers `isready`.
TEST(Interpreter, OnlyALongSequenceQueryCountsAsASearch) {
  const auto notes_with = [](Milliseconds instant) {
    NotingWatcher watcher;
    protocol::Interpreter interpreter(
        [&](std::string_view lines) { watcher.notes += lines; }, watcher,
        instant);
    for (const char* line : {"position fen X-O------OOXX---/-----O----O-----/"
                             "-XXOO-O-------O-/X--OO-------X--X X",
                             "query sequence"}) {
      watcher.notes.clear();
      interpreter.Execute(protocol::ParseLine({1, line, false}).request);
    }
    return watcher.notes;
  };
  // A new thread remembers nothing that would shorten the search.
  EXPECT_EQ(std::async(std::launch::async, notes_with, Milliseconds(0)).get(),
            "began\nended\nresponse none\n");
  EXPECT_EQ(notes_with(std::chrono::hours(1)), "response none\n");
}

}  // namespace
}  // namespace qubic::test
