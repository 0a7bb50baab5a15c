// The command-line options that describe a match.
#ifndef QUBIC_TOOLS_COMMANDS_MATCH_ARGUMENTS_H_
#define QUBIC_TOOLS_COMMANDS_MATCH_ARGUMENTS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/position.h"
#include "tools/cli/options.h"
#include "tools/commands/match/settings.h"

namespace qubic::match {

class Arguments {
 public:
  void Declare(cli::Options& options);

  // In the order of their file. An error is one of input.
  absl::StatusOr<std::vector<Position>> ReadOpenings() const;

  // For a new match. An error is one of usage.
  absl::StatusOr<Settings> ToSettings(std::vector<Position> openings) const;

  // Whether these set more than --games and --concurrency.
  bool DescribeNewMatch() const;
  // Applies those two to a stored match. An error is one of usage.
  absl::Status Amend(Settings& settings) const;

 private:
  // What can be given for both engines, or for one.
  struct ForEngine {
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
  std::array<std::string, 2> names_;
  ForEngine both_;
  std::array<ForEngine, 2> each_;
  std::optional<int> games_;
  std::optional<int> concurrency_;
  std::optional<std::string> openings_;
  uint64_t seed_ = 1;
  int margin_ms_ = 100;
  double timeout_seconds_ = 60;
  std::optional<std::string> sprt_;
  double alpha_ = Sprt().alpha;
  double beta_ = Sprt().beta;
};

}  // namespace qubic::match

#endif  // QUBIC_TOOLS_COMMANDS_MATCH_ARGUMENTS_H_
