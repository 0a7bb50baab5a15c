// The command-line options that describe a match.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/position.h"
#include "tools/cli/arguments.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// Adds --start-timeout, which `grade` has too.
void DeclareStartTimeout(CLI::App& app, std::optional<double>& seconds);
void SetStartTimeout(std::optional<double> seconds, EngineSettings& engine);

class Arguments {
 public:
  void Declare(CLI::App& app);

  const std::optional<std::string>& openings_path() const { return openings_; }

  // For a new match. An error is one of usage.
  absl::StatusOr<Settings> ToSettings(std::vector<Position> openings) const;

  // Whether these set more than --games, --concurrency and --start-timeout.
  bool DescribeNewMatch() const;
  // Applies those three to a stored match. An error is one of usage.
  absl::Status Amend(Settings& settings) const;

 private:
  // What can be given for all engines, or for one.
  struct ForEngine {
    std::string name;  // Only for one.
    std::vector<std::string> options;
    std::optional<int> movetime;
    std::optional<std::string> clock;
    std::optional<int> depth;
    std::optional<int64_t> nodes;

    bool operator==(const ForEngine&) const = default;
  };

  bool operator==(const Arguments&) const = default;
  absl::StatusOr<EngineSettings> ToEngine(int index) const;

  std::vector<std::string> commands_;
  ForEngine all_;
  std::vector<ForEngine> each_;
  std::optional<int> games_;
  std::optional<int> concurrency_;
  std::optional<std::string> openings_;
  uint64_t seed_ = 1;
  int margin_ms_ = 100;
  double timeout_seconds_ = 60;
  std::optional<double> start_timeout_seconds_;
  std::optional<std::string> sprt_;
  double alpha_ = Sprt().alpha;
  double beta_ = Sprt().beta;
};

}  // namespace qubic::match
