// Position files: a board, a game, or a line of one-line notation.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/notation.h"

namespace qubic {

inline constexpr size_t kMaxGameFileBytes = size_t{1} << 20;
inline constexpr size_t kMaxWarnings = 100;
inline constexpr size_t kMaxSideLines = 4096;  // Further ones are not kept.

// A board is read as a game that starts there and has no moves.
struct GameFile {
  Game game;
  std::vector<Warning> warnings;  // At most kMaxWarnings.
  size_t more_warnings = 0;       // How many further ones were not kept.
  // Those written in parentheses, each with all its moves from game.start().
  std::vector<std::vector<Cell>> side_lines = {};
  bool is_link = false;
};

// "and 7 more warnings".
std::string MoreWarningsText(size_t count);

struct GameOptions {
  NearMisses near_misses = NearMisses::kRefuse;
  Numbering numbering = Numbering::kFromZero;
  bool is_game = false;  // The text is known to be one, and may have no move.
  bool shows_views = false;  // The caller heeds a link's `at`, like the page.
};

// Reads the content of any position file; `source` names it in messages.
// Show an error with ErrorText.
absl::StatusOr<GameFile> ParseGameFile(std::string_view bytes,
                                       const std::string& source,
                                       const GameOptions& options = {});

// Any position file at `path`, or on stdin for "-".
absl::StatusOr<GameFile> ReadGameFile(const std::string& path,
                                      const GameOptions& options = {});

// A game that starts at `notation`, or on the empty board for "startpos".
// `place` is where that text is.
absl::StatusOr<GameFile> ParseStart(
    std::string_view notation, const Place& place,
    NearMisses near_misses = NearMisses::kRefuse);

// A `start` line unless the game began on the empty board, then a move a line.
std::string ToGameFile(const Game& game);

// The four rows and the side to move.
std::string ToBoardFile(const Position& position);

}  // namespace qubic
