// One result for each of many files, or for each file of a folder.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "search/support/work_queue.h"
#include "tools/cli/arguments.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/searching.h"

namespace qubic::cli {

bool IsFolderPath(const std::string& path);

class PositionBatch {
 public:
  struct Result {
    // The text to print, or with --json the keys after PositionInput's.
    std::string text = {};
    Json json = Json::object();
    std::optional<std::string> warning = {};  // About the input as a whole.
    bool failed = false;  // It is printed, but the exit status is 1.
  };
  // An input's game, and what to search it with.
  struct Task : Game {
    std::optional<std::string> file;
    SearchFlags flags;
    int worker;  // No two tasks in hand have the same.
  };
  using Work = std::function<absl::StatusOr<Result>(const Task&)>;

  // Adds the files, PositionInput's options and --json.
  void Declare(CLI::App& app);
  std::vector<std::string> paths() const;
  bool json() const { return json_; }
  NearMisses near_misses() const { return input_.near_misses(); }
  // The input that was read last.
  Place place() const { return {input_.source()}; }
  // Whether Run was given a folder, or more than one file.
  bool many() const { return many_; }

  // The work searches, so Run is to do several tasks at a time if it has them.
  void ShareOut(const SearchFlags& flags, int positions_per_task = 1) {
    flags_ = flags;
    positions_per_task_ = positions_per_task;
  }
  // Run is to print only warnings and errors.
  void HideResults() { hidden_ = true; }

  // Prints each result or error, and returns the exit status.
  int Run(const Work& work) { return Run(paths(), work); }
  int Run(const std::vector<std::string>& inputs, const Work& work);

 private:
  // These return false to stop.
  bool AddPath(const std::string& path, const Work& work, WorkQueue& queue);
  bool AddHeading(const std::string& path, WorkQueue& queue);
  bool AddInput(const Work& work, WorkQueue& queue);
  bool Show(const PositionInput& input, const Position& position,
            const absl::StatusOr<Result>& result);
  bool Refuse(const PositionInput& input, const absl::Status& error);

  // Apart, since CLI11 unwraps a name such as "[a]" that goes into a vector.
  std::optional<std::string> first_path_;
  std::vector<std::string> more_paths_;
  PositionInput input_;
  bool json_ = false;
  bool many_ = false;
  bool begun_ = false;
  bool failed_ = false;
  bool hidden_ = false;
  SearchFlags flags_;
  int positions_per_task_ = 0;  // Unless it searches.
  std::atomic<int> shown_ = 0;
};

}  // namespace qubic::cli
