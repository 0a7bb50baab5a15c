// Takes a player through the exam and the ladder, for the command and Python.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "search/search_options.h"
#include "search/solver.h"
#include "tools/cli/commands/grade/exam.h"
#include "tools/cli/commands/grade/results.h"
#include "tools/cli/commands/match/folder.h"
#include "tools/cli/commands/match/runner.h"

namespace qubic::grade {

// How the player is reached is left to a subclass. Whatever ends the grading is
// thrown as a cli::Failure.
class Grader {
 public:
  virtual ~Grader() = default;

 protected:
  // Checks the options. `program` is the command of the levels.
  void Plan(const match::EngineSettings& player, const std::string& program);
  // Before any work, so that none is lost to a folder that cannot be used.
  void MakeFolders();
  // `record` has the player's one move, or his forfeit.
  void NoteAnswer(const Problem& problem, const match::Record& record,
                  Solver& solver, const std::atomic<bool>& stop);
  void ClimbLadder(const std::atomic<bool>& stop);
  SearchOptions OptionsOfLevel(int level) const;

  // As match::PlayMissingGames does, against that level.
  virtual void PlayMatch(int level, match::Match& match,
                         const match::Hooks& hooks) = 0;
  virtual void Warn(const std::string& cause) = 0;

  int positions_ = 240;
  int games_ = 20;
  std::optional<std::string> out_;
  match::Settings settings_;  // With the player as the only engine.
  Results results_;

 private:
  match::Settings SettingsAgainst(int level) const;
  void PlayLevel(int level);
  void NoteConduct(const match::Record& record, const std::string& place);

  std::string program_;
  std::vector<std::unique_ptr<match::Folder>> folders_;  // By level.
  int faults_in_a_row_ = 0;
};

}  // namespace qubic::grade
