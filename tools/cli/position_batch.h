// One result for each of many files, or for each file of a folder.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "tools/cli/arguments.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"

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
  using Work = std::function<absl::StatusOr<Result>(const Game&)>;

  // Adds the files, PositionInput's options and --json.
  void Declare(CLI::App& app);
  std::vector<std::string> paths() const;
  bool json() const { return json_; }
  NearMisses near_misses() const { return input_.near_misses(); }
  // The input that is being worked on.
  Place place() const { return {input_.source()}; }
  const std::optional<std::string>& file() const { return input_.file(); }
  // Whether Run was given a folder, or more than one file.
  bool many() const { return many_; }

  // Prints each result or error, and returns the exit status.
  int Run(const Work& work) { return Run(paths(), work); }
  int Run(const std::vector<std::string>& inputs, const Work& work);

 private:
  void RunPath(const std::string& path, const Work& work);
  void RunInput(const Work& work);
  void Begin(const std::string& path);
  void Refuse(const absl::Status& error);
  bool stopped() const;

  // Apart, since CLI11 unwraps a name such as "[a]" that goes into a vector.
  std::optional<std::string> first_path_;
  std::vector<std::string> more_paths_;
  PositionInput input_;
  bool json_ = false;
  bool many_ = false;
  bool begun_ = false;
  bool failed_ = false;
  bool output_lost_ = false;
};

}  // namespace qubic::cli
