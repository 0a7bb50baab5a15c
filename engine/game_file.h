// Position files: a board, a game, or a line of one-line notation.
#ifndef QUBIC_ENGINE_GAME_FILE_H_
#define QUBIC_ENGINE_GAME_FILE_H_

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

// A board is read as a game that starts there and has no moves.
struct GameFile {
  Game game;
  std::vector<Warning> warnings;
};

// Reads the content of any position file; `source` names it in messages.
// Show an error with ErrorText. If no move of a game is accepted, the error
// gives the first refusal.
absl::StatusOr<GameFile> ParseGameFile(
    std::string_view bytes, const std::string& source,
    NearMisses near_misses = NearMisses::kRefuse);

// The same from a file, or from stdin for "-".
absl::StatusOr<GameFile> ReadGameFile(
    const std::string& path, NearMisses near_misses = NearMisses::kRefuse);

// A game that starts at a position in one-line notation, which is at `place`.
absl::StatusOr<GameFile> ParseStart(
    std::string_view notation, const Place& place,
    NearMisses near_misses = NearMisses::kRefuse);

// A `start` line unless the game began on the empty board, then a move a line.
std::string ToGameFile(const Game& game);

// The four rows and the side to move.
std::string ToBoardFile(const Position& position);

}  // namespace qubic

#endif  // QUBIC_ENGINE_GAME_FILE_H_
