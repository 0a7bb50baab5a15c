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
#include "tools/cli/figure.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/searching.h"

namespace qubic::cli {

// An input's game, and what to search it with.
struct Task : Game {
  PositionInput input;
  SearchFlags flags;
  WorkQueue::Worker worker;
  bool shows_progress;
};

struct Result {
  // The text to print, or with --json the keys after those about the input.
  std::string text = {};
  Json json = Json::object();
  Figure figure = {};
  std::optional<std::string> warning = {};  // About the input as a whole.
  bool failed = false;  // It is printed, but the exit status is 1.
};

class PositionBatch {
 public:
  // It may run on any thread.
  using Work = std::function<absl::StatusOr<Result>(const Task&)>;

  // Adds the files, PositionInput's options and --json.
  void Declare(CLI::App& app);
  CLI::Option* DeclareSvg(CLI::App& app);
  // Whether `paths` has a folder, or more than one file.
  bool many() const;

  // The work searches, so Run is to do several tasks at a time if it has them.
  void ShareOut(const SearchFlags& flags, int positions_per_task = 1) {
    flags_ = flags;
    positions_per_task_ = positions_per_task;
  }

  // Prints each result or error, and returns the exit status.
  int Run(const Work& work);

  std::vector<std::string> paths;
  bool json = false;
  bool hides_results = false;  // Only warnings and errors are printed.

 private:
  void CheckSvg(const std::string& path) const;
  // These return false to stop.
  bool AddPath(const std::string& path, const Work& work, WorkQueue& queue);
  bool AddHeading(const std::string& path, WorkQueue& queue);
  bool AddInput(const Work& work, WorkQueue& queue);
  bool Show(const PositionInput& input, const GameFile& read,
            const absl::StatusOr<Result>& result);
  bool Refuse(const PositionInput& input, const absl::Status& error);

  PositionInput input_;
  std::optional<std::string> svg_path_;
  SearchFlags flags_;
  int positions_per_task_ = 0;  // Unless it searches.
  int workers_ = 1;
  bool begun_ = false;
  bool failed_ = false;
  std::optional<Figure> figure_;
  std::atomic<int> shown_ = 0;
};

}  // namespace qubic::cli
