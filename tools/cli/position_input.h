// The arguments by which a subcommand is given a position or a game.
#ifndef QUBIC_TOOLS_CLI_POSITION_INPUT_H_
#define QUBIC_TOOLS_CLI_POSITION_INPUT_H_

#include <optional>
#include <string>
#include <vector>

#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/options.h"

namespace qubic::cli {

// In Run():
//   const std::optional<Game> game = input_.Load();
//   if (!game) return input_.exit_status();
class PositionInput {
 public:
  // Adds FILE, --fen and --lenient. `file_usage` may also be an option, such as
  // "--position FILE", or empty if the caller uses set_file.
  void Declare(Options& options, const std::string& file_usage = "FILE");
  void set_file(const std::string& path) { file_ = path; }
  bool given() const { return file_.has_value() || fen_.has_value(); }
  const std::optional<std::string>& file() const { return file_; }

  // Prints the warnings; or prints the error, and returns nothing.
  std::optional<Game> Load();
  int exit_status() const { return exit_status_; }
  const std::vector<Warning>& warnings() const { return warnings_; }
  // What messages call the input.
  std::string source() const;
  // The keys that begin a JSON result: position, mover, result and warnings.
  Json Describe(const Position& position) const;

 private:
  std::optional<std::string> file_;
  std::optional<std::string> fen_;
  bool lenient_ = false;
  int exit_status_ = kExitDone;
  std::vector<Warning> warnings_;
};

// Adds --lenient, and gives its meaning.
void DeclareLenient(Options& options, bool* lenient);
NearMisses NearMissesFor(bool lenient);

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_POSITION_INPUT_H_
