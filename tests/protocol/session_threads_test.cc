#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace
}  // namespace qubic::test
