#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "protocol/client_engine.h"
#include "protocol/client_process.h"
#include "protocol/client_reply.h"
#include "tests/support/faulty_engine.h"
#include "tests/support/paths.h"

namespace qubic {
namespace {

using std::chrono::milliseconds;
using test::Faulty;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Optional;

constexpr Clock::time_point kNever = Clock::time_point::max();

std::unique_ptr<ChildProcess> Child(const std::string& command) {
  return ChildProcess::Start(command).value();
}

TEST(ClientReply, ReadsEveryFieldOfAnInfoLine) {
  const InfoReply info =
      ParseInfoReply(
          "info  depth 7 seldepth 9 multipv 2 score mate -4 wdl 0 0 1000\t"
          "nodes 12345678901 nps 5 pv 303 231 time 4")
          .value();
  EXPECT_EQ(info.multipv, 2);
  EXPECT_EQ(info.depth, 7);
  EXPECT_EQ(info.mate, -4);
  EXPECT_EQ(info.centipawns, std::nullopt);
  EXPECT_EQ(info.proven, Value::kLoss);
  EXPECT_EQ(info.nodes, 12345678901);
  EXPECT_THAT(info.pv, ElementsAre("303", "231"));
  EXPECT_TRUE(ParseInfoReply("info score cp 5 lowerbound")->bound);
}

TEST(ClientReply, TakesOnlyCertaintyAsProof) {
  EXPECT_EQ(ParseInfoReply("info wdl 1000 0 0")->proven, Value::kWin);
  EXPECT_EQ(ParseInfoReply("info wdl 0 1000 0")->proven, Value::kDraw);
  for (const char* line : {"info wdl 999 1 0", "info wdl 1000 0", "info wdl",
                           "info wdl 1000 1000 0", "info score cp 20000",
                           "info depth 1 string wdl 1000 0 0"}) {
    EXPECT_EQ(ParseInfoReply(line)->proven, std::nullopt) << line;
  }
}

TEST(ClientReply, SkipsWhatItCannotRead) {
  for (const char* line : {"", "info", "info string depth 3", "bestmove 000"}) {
    EXPECT_FALSE(ParseInfoReply(line).has_value()) << line;
  }
  const InfoReply info =
      ParseInfoReply("info depth x nodes 99999999999999999999 pv score cp")
          .value();
  EXPECT_FALSE(info.depth || info.nodes || info.centipawns);
  EXPECT_THAT(info.pv, IsEmpty());
}

TEST(ClientReply, ReadsMovesAndOptions) {
  EXPECT_EQ(ParseBestMoveReply(" bestmove\t303 ponder 231"), "303");
  EXPECT_EQ(ParseBestMoveReply("bestmove"), "");
  EXPECT_EQ(ParseBestMoveReply("bestmoves 303"), std::nullopt);
  EXPECT_EQ(
      ParseOptionReply("option name Skill  Level type spin default 3")->name,
      "Skill Level");
}

TEST(ClientReply, AnOptionTakesOnlyValuesOfItsTypeAndRange) {
  const char* depth = "spin default 3 min -1 max 9";
  const char* style = "combo default Very solid var Very solid var Risky";
  const struct {
    const char* type;
    const char* value;
    const char* answer;
  } cases[] = {{depth, "+09", "9"},
               {depth, "-1", "-1"},
               {depth, "12", "a whole number from -1 to 9"},
               {depth, "-2", "a whole number from -1 to 9"},
               {depth, "deep", "a whole number from -1 to 9"},
               {depth, "3 plies", "a whole number from -1 to 9"},
               {depth, "", "a whole number from -1 to 9"},
               {"spin max 9", "10", "a whole number up to 9"},
               {"spin", "2.5", "a whole number"},
               {"check default false", "True", "true"},
               {"check default false", "1", "true or false"},
               {style, "very  solid", "Very solid"},
               {style, "solid", "Very solid or Risky"},
               {"button", "", ""},
               {"button", "true", "no value"},
               {"string default max 3", "any  text", "any  text"}};
  for (const auto& [type, value, answer] : cases) {
    const auto spelling =
        ParseOptionReply(std::string("option name A type ") + type)
            ->Spelling(value);
    EXPECT_EQ(spelling.value_or(std::string(spelling.status().message())),
              answer)
        << type << ": " << value;
  }
}

TEST(ChildProcess, TalksInLinesWithAnyEnding) {
  std::vector<std::string> errors;
  const auto child = Child(Faulty("echo"));
  child->WatchErrors([&](std::string_view line) { errors.emplace_back(line); });
  ASSERT_TRUE(child->WriteLine("hello", kNever).ok());
  for (const char* line : {"hello", "", "lone", "end"}) {
    EXPECT_EQ(child->ReadLine(kNever).value(), line);
  }
  EXPECT_EQ(child->ReadLine(kNever).status(),
            absl::UnavailableError("exited with status 0 (three)"));
  EXPECT_THAT(errors, ElementsAre("one", "two", "three"));
}

TEST(ChildProcess, NoticesItsEndAndKillsWhatItLeftRunning) {
  const test::TempDir dir;
  // The child's own child keeps the output open, and its heart beating.
  auto child = Child(Faulty("orphan " + dir.path()));
  EXPECT_EQ(child->ReadLine(kNever).status(),
            absl::UnavailableError("exited with status 3 (two)"));
  const auto beats = [&] {
    const size_t before = test::Contents(dir.Path("heartbeat")).size();
    std::this_thread::sleep_for(milliseconds(100));
    return test::Contents(dir.Path("heartbeat")).size() > before;
  };
  const auto soon = [&](bool beating) {
    for (int tries = 0; tries < 200; ++tries) {
      if (beats() == beating) return true;
    }
    return false;
  };
  EXPECT_TRUE(soon(true));
  child.reset();
  EXPECT_TRUE(soon(false));
}

TEST(ChildProcess, RunsAPathWithSpaces) {
  const test::TempDir dir;
  const std::filesystem::path program = test::ProgramPath("faulty_engine");
  const std::string path =
      dir.Path("my engine's" + program.extension().string());
  std::filesystem::copy_file(program, path);
  EXPECT_EQ(EngineClient::Start(path).value()->name(), "Faulty");
}

TEST(ChildProcess, KeepsDeadlinesInBothDirections) {
  const auto child = Child(Faulty("deaf"));
  EXPECT_TRUE(absl::IsDeadlineExceeded(child->ReadLine(Clock::now()).status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      child->WriteLine(std::string(size_t{4} << 20, 'x'), Clock::now())));
}

TEST(ChildProcess, KeepsADeadlineAgainstEndlessOutput) {
  const auto child = Child(Faulty("chatter"));
  const Clock::time_point deadline = Clock::now();
  absl::StatusOr<std::string> line = child->ReadLine(kNever);
  while (line.ok()) line = child->ReadLine(deadline);
  EXPECT_TRUE(absl::IsDeadlineExceeded(line.status()));
}

TEST(ChildProcess, BoundsALine) {
  const auto child = Child(Faulty("long-lines"));
  EXPECT_EQ(child->ReadLine(kNever).value().size(), ChildProcess::kLongestLine);
  EXPECT_TRUE(absl::IsResourceExhausted(child->ReadLine(kNever).status()));
}

TEST(ChildProcess, WritingToTheDeadRaisesNoSignal) {
  const auto child = Child(Faulty("exit"));
  ASSERT_FALSE(child->ReadLine(kNever).ok());
  EXPECT_TRUE(absl::IsUnavailable(
      child->WriteLine(std::string(size_t{4} << 20, 'x'), kNever)));
}

TEST(ChildProcess, CanBeCancelled) {
  const std::atomic<bool> cancel = true;
  const auto child = ChildProcess::Start(Faulty("deaf"), &cancel).value();
  EXPECT_TRUE(absl::IsCancelled(child->ReadLine(kNever).status()));
}

TEST(EngineClient, SpeaksTheDialectThatTheEngineAnswers) {
  const GoRequest request{
      .clocks = GoRequest::Clocks{{milliseconds(900), milliseconds(10)},
                                  {milliseconds(800), milliseconds(20)}},
      .depth = 3};
  for (const bool ugi : {true, false}) {
    const test::TempDir dir;
    auto engine =
        EngineClient::Start(Faulty((ugi ? "none " : "uci-only ") + dir.path()))
            .value();
    EXPECT_EQ(engine->name(), ugi ? "Faulty" : "");
    ASSERT_TRUE(engine->NewGame().ok());
    ASSERT_TRUE(engine->SetPosition({}, std::vector<Cell>{0, 1}).ok());
    ASSERT_TRUE(engine->Go(request).ok());
    std::optional<int> score;
    const auto note = [&](const InfoReply& info) { score = info.centipawns; };
    EXPECT_EQ(engine->AwaitMove(kNever, note).value(), "002");
    EXPECT_THAT(score, Optional(7));

    const std::string heard = test::Contents(dir.Path("heard"));
    EXPECT_THAT(heard, HasSubstr(ugi ? "uginewgame" : "ucinewgame"));
    EXPECT_THAT(heard, HasSubstr("position startpos moves 000 001\n"));
    EXPECT_THAT(
        heard,
        HasSubstr(ugi ? "go p1time 900 p2time 800 p1inc 10 p2inc 20 depth 3\n"
                      : "go wtime 900 btime 800 winc 10 binc 20 depth 3\n"));
  }
}

TEST(EngineClient, TakesMateForPliesOnlyFromAnEngineWithOurConventions) {
  const auto ours = EngineClient::Start(Faulty("like-ours")).value();
  EXPECT_EQ(ours->MateInMoves(5), 3);
  EXPECT_EQ(ours->MateInMoves(-4), -2);

  const test::TempDir dir;
  dir.Write("script", "info score mate 5 atleast 5\nbestmove 000\n");
  const auto other =
      EngineClient::Start(Faulty("scripted " + dir.path())).value();
  EXPECT_EQ(other->MateInMoves(5), 5);
  EXPECT_EQ(other->MateInMoves(-4), -4);
  ASSERT_TRUE(other->Go({.depth = 1}).ok());
  ASSERT_TRUE(other->AwaitMove(kNever, [](const InfoReply&) {}).ok());
  EXPECT_EQ(other->MateInMoves(5), 3);
}

// On a busy machine the client may greet it with uci too, and so get moves.
TEST(EngineClient, CountsOurEnginesMateInMovesInEitherDialect) {
  const auto engine = EngineClient::Start(test::ProgramPath("qubic")).value();
  const std::vector<Cell> before_a_fork = {1, 63, 2, 46, 4, 24, 8, 55};
  ASSERT_TRUE(engine->SetPosition({}, before_a_fork).ok());
  ASSERT_TRUE(engine->Go({.solve = true, .distance = true}).ok());
  std::optional<int> mate;
  const auto note = [&](const InfoReply& info) { mate = info.mate; };
  ASSERT_TRUE(engine->AwaitMove(kNever, note).ok());
  EXPECT_EQ(engine->MateInMoves(mate.value()), 2);
}

TEST(ClientReply, ABestMoveMayHaveSpacesInIt) {
  EXPECT_EQ(ParseBestMoveReply("bestmove 1 1 3"), "1 1 3");
  EXPECT_EQ(ParseBestMoveReply("bestmove (1, 1, 3) ponder 0 0 0"), "(1, 1, 3)");
  EXPECT_EQ(ParseBestMoveReply("bestmove 113 score 5"), "113");
}

TEST(EngineClient, ChecksOptionsAgainstTheEnginesList) {
  const auto engine = EngineClient::Start(Faulty("uci-only")).value();
  EXPECT_TRUE(engine->SetOption("skill level", "3").ok());
  EXPECT_EQ(engine->SetOption("Skil", "3").message(),
            "has no option 'Skil'; it has Skill Level");
}

TEST(EngineClient, TakesLinesThatEndInCr) {
  const auto engine = EngineClient::Start(Faulty("cr")).value();
  ASSERT_TRUE(engine->Go({.depth = 1}).ok());
  EXPECT_EQ(engine->AwaitMove(kNever, [](const InfoReply&) {}).value(), "000");
}

TEST(EngineClient, GivesUpOnAProgramThatIsNoEngine) {
  EXPECT_EQ(EngineClient::Start(Faulty("deaf"), nullptr, milliseconds(1))
                .status()
                .message(),
            "answered neither ugi nor uci within 0.001 s");
}

// Why an engine fails to start, if its greeting comes out just as the client is
// about to send `command`. The client is held until then, so no clock decides.
absl::Status StartWithGreetingAt(std::string_view command,
                                 Clock::duration patience) {
  const test::TempDir dir;
  const auto hold = [&](EngineStream stream, std::string_view line) {
    if (stream != EngineStream::kInput || line != command) return;
    dir.Write("cue", "");
    while (!std::filesystem::exists(dir.Path("greeted")))
      std::this_thread::sleep_for(milliseconds(1));
  };
  return EngineClient::Start(Faulty("greets-on-cue " + dir.path()), nullptr,
                             patience, hold)
      .status();
}

TEST(EngineClient, ItsPatienceAlsoBoundsIsready) {
  EXPECT_EQ(StartWithGreetingAt("ugi", milliseconds(1)).message(),
            "did not answer isready within 0.001 s");
}

TEST(EngineClient, AGreetingThatIsSeenOnlyOnClosingGetsAHintToFlush) {
  EXPECT_THAT(std::string(StartWithGreetingAt("uci", {}).message()),
              HasSubstr("does not flush its output"));
}

#ifndef _WIN32
TEST(ChildProcess, SaysThatAFileMayNotBeRun) {
  const test::TempDir dir;
  const std::string path = dir.Write("engine", "#!/bin/sh\n");
  EXPECT_THAT(std::string(ChildProcess::Start(path).status().message()),
              HasSubstr("Permission denied"));
}
#endif

}  // namespace
}  // namespace qubic
