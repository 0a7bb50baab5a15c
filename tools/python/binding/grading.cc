// `qubic grade`, for an agent in the caller's process.
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "search/searcher.h"
#include "tools/cli/commands/grade/grader.h"
#include "tools/cli/console.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {

// Python keeps these between calls, so that each is solved once. All zero is
// one that has not been looked at.
struct Slot {
  bool filled;
  grade::Problem problem;
};
static_assert(std::is_trivially_copyable_v<Slot>);

// Gets the numbers of a game. It leaves `move` alone to end the grading.
using AskAgent = void (*)(const char* game, int* move);

namespace {

class AgentGrader : grade::Grader {
 public:
  AgentGrader(AskAgent ask, const std::atomic<bool>& stop,
              std::span<Slot> slots, int games, uint64_t seed, const char* out)
      : ask_(ask), stop_(stop), slots_(slots) {
    positions_ = static_cast<int>(slots.size());
    games_ = games;
    settings_.seed = seed;
    if (out != nullptr) out_ = out;
  }

  // The report, and then the warnings.
  std::string Run(const std::string& name) try {
    results_ = {name, "qubic.grade", settings_.seed};
    // A match has to state limits, though the agent is held to none.
    settings_.timeout_ms = match::kLongestMs;
    Plan({results_.command, name, {}, match::kLongestMs}, "qubic");
    MakeFolders();
    Examine();
    ClimbLadder(stop_);
    results_.complete = true;
    return grade::ResultsJson(results_).dump() + "\n" + warnings_;
  } catch (const cli::Failure& failure) {
    if (!absl::IsAborted(failure.error)) throw;
    cli::FailAt({}, absl::StrCat(warnings_, failure.error.message()));
  }

 private:
  void Examine() {
    const auto solver =
        cli::OrFail(Solver::Create({.hash_bytes = grade::kExamHashBytes}));
    const auto ask = [&](const grade::Problem& problem) {
      match::Record record{0, Game(problem.position)};
      AgentMoves(record);
      NoteAnswer(problem, record, *solver, stop_);
    };
    const auto keep_and_ask = [&](const grade::Problem& problem) {
      slots_[results_.answers.size()] = {true, problem};
      ask(problem);
    };
    if (!slots_.empty() && !slots_.back().filled)
      return grade::DrawExam(positions_, settings_.seed, *solver, stop_,
                             keep_and_ask);
    for (const Slot& slot : slots_) ask(slot.problem);
  }

  void AgentMoves(match::Record& record) {
    int move = kNoCell;
    ask_(Numbers(record.game).c_str(), &move);
    if (move == kNoCell)
      throw cli::Failure{absl::CancelledError("the agent could not be asked")};
    const Player mover = record.game.position().mover();
    if (const absl::Status legal = record.game.Play(move); !legal.ok())
      record.forfeit = {mover, match::Fault::kIllegal,
                        std::string(legal.message())};
  }

  void LevelMoves(Game& game, const match::EngineSettings& level) {
    SearchLimits limits;
    limits.nodes = level.nodes;
    limits.move_time = Milliseconds(level.movetime_ms);
    const SearchReport report = searcher_.Search(game.position(), limits);
    cli::OrFail(report.shortage.empty()
                    ? game.Play(report.best_move())
                    : absl::ResourceExhaustedError(report.shortage));
  }

  void PlayMatch(int level, match::Match& match,
                 const match::Hooks& hooks) override {
    match::Settings& settings = match.settings;
    for (match::EngineSettings& engine : settings.engines)
      engine.identity.own_name = engine.name;
    cli::OrFail(searcher_.SetOptions(OptionsOfLevel(level)));
    hooks.begin();
    for (int number = 0; number < settings.games; ++number) {
      searcher_.Clear();
      match::Record record{number, Game(settings.OpeningOf(number))};
      const Position& position = record.game.position();
      while (!position.finished() && !record.forfeit) {
        settings.EngineOf(number, position.mover()) == 0
            ? AgentMoves(record)
            : LevelMoves(record.game, settings.engines[1]);
      }
      hooks.keep(record);
    }
  }

  void Warn(const std::string& cause) override {
    absl::StrAppend(&warnings_, "warning: ", cause, "\n");
  }

  AskAgent ask_;
  const std::atomic<bool>& stop_;
  std::span<Slot> slots_;
  Searcher searcher_;
  std::string warnings_;
};

}  // namespace

QUBIC_EXPORT int qubic_slot_bytes() { return sizeof(Slot); }

// Fills the slot from a position of the user's, or says why it stays empty.
QUBIC_EXPORT char* qubic_own_problem(SolverTool* tool, const Limit* limit,
                                     const Marks* marks, Slot* slot) {
  return Reply([&] {
    const auto problem =
        grade::OwnProblem(marks->position(), *tool->solver, limit->stop);
    if (problem.ok()) *slot = {true, *problem};
    return std::string(problem.status().message());
  });
}

// Unless the last slot is filled, it draws the seed's exam into them.
QUBIC_EXPORT char* qubic_grade(const Limit* limit, AskAgent ask, Slot* slots,
                               size_t count, int games, uint64_t seed,
                               const char* name, const char* out) {
  return Reply([&] {
    return AgentGrader(ask, limit->stop, {slots, count}, games, seed, out)
        .Run(name);
  });
}

}  // namespace qubic::python
