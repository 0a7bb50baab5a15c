// The arguments by which a subcommand is given a position or a game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"

namespace qubic::cli {

// In Run():
//   const std::optional<Game> game = input_.Load();
//   if (!game) return input_.exit_status();
class PositionInput {
 public:
  // Adds FILE, --fen, --moves and the options for reading them. `file_name`
  // may also be an option, such as "--position", or empty if the caller
  // uses set_file.
  void Declare(CLI::App& app, const std::string& file_name = "FILE");
  void set_file(const std::string& path) { file_ = path; }
  bool given() const { return file_ || fen_ || moves_; }
  const std::optional<std::string>& file() const { return file_; }

  // Prints the warnings; or prints the error, and returns nothing. With
  // --strict, it also returns nothing after a warning.
  std::optional<Game> Load();
  int exit_status() const { return exit_status_; }
  const std::vector<Warning>& warnings() const { return warnings_; }
  // What messages call the input.
  std::string source() const;
  // The keys that begin a JSON result: position, mover, result and warnings.
  Json Describe(const Position& position) const;

  // The steps of Load. The first prints a usage error unless exactly one input
  // was given.
  bool CheckUsage();
  absl::StatusOr<Game> Read();
  void ShowWarnings() const;
  bool strict() const { return strict_; }
  NearMisses near_misses() const;

 private:
  absl::StatusOr<GameFile> Parse() const;

  std::optional<std::string> file_;
  std::optional<std::string> fen_;
  std::optional<std::string> moves_;
  bool lenient_ = false;
  bool one_based_ = false;
  bool strict_ = false;
  int exit_status_ = kExitDone;
  std::vector<Warning> warnings_;
  size_t more_warnings_ = 0;
};

// The value of the JSON key `result`.
const char* ResultWord(const Position& position);

// Adds --lenient, and gives its meaning.
void DeclareLenient(CLI::App& app, bool& lenient);
NearMisses NearMissesFor(bool lenient);

}  // namespace qubic::cli
