// The options and the work of `qubic positions`, which Python calls too.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "search/solver.h"
#include "search/teaching/themes.h"
#include "tools/cli/arguments.h"
#include "tools/cli/commands/positions/sheets.h"

namespace qubic::positions {

// Makes one set.
class Maker {
 public:
  struct Hooks {
    // Gets each exercise after its files are written. False cancels the rest.
    std::function<bool(const Sheets&)> take;
    std::function<void(const std::string&)> progress;
  };

  void Declare(CLI::App& app);
  // Once the options are parsed. Wrong ones are a cli::UsageError.
  void Check();
  absl::Status Make(const std::atomic<bool>& stop, Hooks hooks);

 private:
  void ReadThemes(const std::string& list);
  std::optional<Sheets> WithTheme(const Position& position, size_t turn);
  // These throw a cli::Failure, which Make returns.
  void ListAll(int plies);
  void Sample();
  void SampleGames();
  void EmitSample(int least, int most,
                  const std::function<std::optional<Sheets>()>& next);
  void Emit(Sheets sheets);

  std::optional<int> plies_;
  std::optional<int> count_;
  std::optional<int> min_marks_;
  std::optional<int> max_marks_;
  std::optional<std::string> theme_names_;
  bool pure_ = false;
  std::optional<int> length_;
  uint64_t nodes_ = 20000;
  uint64_t seed_ = 1;
  std::optional<std::string> folder_;
  std::optional<std::string> answers_folder_;

  std::vector<Theme> themes_;
  bool games_ = false;
  std::unique_ptr<Solver> solver_;
  int most_ = 0;
  int made_ = 0;
  uint64_t tried_ = 0;
  const std::atomic<bool>* stop_ = nullptr;
  Hooks hooks_;
};

}  // namespace qubic::positions
