// `qubic grade`, for an agent in the caller's process.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "search/searcher.h"
#include "tools/cli/commands/grade/grader.h"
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
    seed_ = seed;
    if (out != nullptr) out_ = out;
  }

  // The report, and then the warnings.
  Text Run(const std::string& name) {
    results_ = {name, "qubic.grade", seed_};
    // A match has to state limits, though the agent is held to none.
    settings_.timeout_ms = match::kLongestMs;
    absl::Status status =
        Plan({results_.command, name, {}, match::kLongestMs}, "qubic");
    if (status.ok()) status = MakeFolders();
    if (status.ok()) status = Examine();
    if (status.ok()) status = ClimbLadder(stop_);
    if (absl::IsAborted(status))
      return absl::AbortedError(absl::StrCat(warnings_, status.message()));
    if (!status.ok()) return status;
    results_.complete = true;
    return grade::ResultsJson(results_).dump() + "\n" + warnings_;
  }

 private:
  absl::Status Examine() {
    const auto solver = Solver::Create({.hash_bytes = grade::kExamHashBytes});
    if (!solver.ok()) return solver.status();
    std::optional<grade::Exam> exam;
    if (!slots_.empty() && !slots_.back().filled)
      exam.emplace(positions_, seed_, **solver, stop_);
    auto next = slots_.begin();
    return SetExam(**solver, stop_, [&]() -> std::optional<grade::Problem> {
      if (next == slots_.end()) return std::nullopt;
      if (exam) {
        const std::optional<grade::Problem> drawn = exam->Next();
        if (!drawn) return std::nullopt;
        *next = {true, *drawn};
      }
      return next++->problem;
    });
  }

  absl::Status AgentMoves(match::Record& record) {
    int move = kNoCell;
    ask_(Numbers(record.game).c_str(), &move);
    if (move == kNoCell)
      return absl::CancelledError("the agent could not be asked");
    const Player mover = record.game.position().mover();
    if (const absl::Status legal = record.game.Play(move); !legal.ok())
      record.forfeit = {mover, match::Fault::kIllegal,
                        std::string(legal.message())};
    return absl::OkStatus();
  }

  absl::Status LevelMoves(Game& game, const match::EngineSettings& level) {
    SearchLimits limits;
    limits.nodes = level.nodes;
    limits.move_time = Milliseconds(level.movetime_ms);
    const SearchReport report = searcher_.Search(game.position(), limits);
    return report.shortage.empty()
               ? game.Play(report.best_move())
               : absl::ResourceExhaustedError(report.shortage);
  }

  absl::StatusOr<match::Record> AskForMove(int /*index*/,
                                           const Position& position) override {
    match::Record record{position.mover() == Player::kX ? 0 : 1,
                         Game(position)};
    if (absl::Status moved = AgentMoves(record); !moved.ok()) return moved;
    return record;
  }

  absl::Status PlayMatch(int level, const match::Settings& settings,
                         match::Runner::Hooks hooks) override {
    match::Settings named = settings;
    for (match::EngineSettings& engine : named.engines)
      engine.identity = {engine.name, {}};
    absl::Status status = searcher_.SetOptions(OptionsOfLevel(level));
    if (status.ok()) status = hooks.begin(named);
    for (int number = 0; status.ok() && number < named.games; ++number) {
      searcher_.Clear();
      match::Record record{number, Game(named.OpeningOf(number))};
      const Position& position = record.game.position();
      while (status.ok() && !position.finished() && !record.forfeit) {
        status = named.EngineOf(number, position.mover()) == 0
                     ? AgentMoves(record)
                     : LevelMoves(record.game, named.engines[1]);
      }
      if (status.ok()) status = hooks.keep(record);
    }
    return status;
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
