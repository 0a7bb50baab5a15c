// The arguments by which a subcommand is given a position or a game.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "tools/cli/arguments.h"

namespace qubic::cli {

struct PositionInput {
  // Adds FILE, --fen, --moves and the options for reading them. `file_name`
  // may also be an option, such as "--position", or empty if the caller
  // sets `file`.
  void Declare(CLI::App& app, const std::string& file_name = "FILE");
  bool given() const { return file || fen || moves; }
  // What messages call the input.
  std::string source() const;

  // Prints the warnings. Bad input, or a warning under --strict, is a Failure.
  Game Load() const;
  // The same, and so is a board where both sides have a line.
  Position LoadWithValue() const;

  // The steps of Load. The first demands exactly one input.
  void CheckUsage() const;
  absl::StatusOr<GameFile> Read() const;
  void ShowWarnings(const GameFile& read) const;

  std::optional<std::string> file;
  std::optional<std::string> fen;
  std::optional<std::string> moves;
  bool lenient = false;
  bool one_based = false;
  bool strict = false;
};

// The value of the JSON key `result`.
const char* ResultWord(const Position& position);

// Adds --lenient, and gives its meaning.
void DeclareLenient(CLI::App& app, bool& lenient);
NearMisses NearMissesFor(bool lenient);

}  // namespace qubic::cli
