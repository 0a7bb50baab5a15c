// Takes a player through the exam and the ladder, for the command and Python.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "search/search_options.h"
#include "search/solver.h"
#include "tools/cli/commands/grade/exam.h"
#include "tools/cli/commands/grade/results.h"
#include "tools/cli/commands/match/folder.h"
#include "tools/cli/commands/match/runner.h"

namespace qubic::grade {

// How the player is reached is left to a subclass.
class Grader {
 public:
  virtual ~Grader() = default;

 protected:
  // Fills in `settings_`, with `program` as the command of the levels, or says
  // what is wrong with the options.
  absl::Status Plan(const match::EngineSettings& player,
                    const std::string& program);
  // Before any work, so that none is lost to a folder that cannot be used.
  absl::Status MakeFolders();
  absl::Status SetExam(Solver& solver, const std::atomic<bool>& stop,
                       const std::function<std::optional<Problem>()>& next);
  absl::Status ClimbLadder(const std::atomic<bool>& stop);
  SearchOptions OptionsOfLevel(int level) const;

  // As in match::Referee.
  virtual absl::StatusOr<match::Record> AskForMove(
      int index, const Position& position) = 0;
  // As match::Runner does, against that level. It gets `begin` and `keep`.
  virtual absl::Status PlayMatch(int level, const match::Settings& settings,
                                 match::Runner::Hooks hooks) = 0;
  virtual void Warn(const std::string& cause) = 0;

  int positions_ = 240;
  int games_ = 20;
  uint64_t seed_ = 1;
  std::optional<std::string> out_;
  match::Settings settings_;
  Results results_;

 private:
  match::EngineSettings Level(int level, const std::string& program) const;
  absl::Status PlayLevel(int level);
  absl::Status NoteConduct(const match::Record& record,
                           const std::string& place);

  std::vector<match::Folder> folders_;  // By level.
  int faults_in_a_row_ = 0;
};

}  // namespace qubic::grade
