// The grammar of a line of moves:
//
//   line    = move {move}
//   move    = [number] [player] cell
//   number  = one or two digits, and then "." or ")" or ":"
//   player  = "X" or "O", and then perhaps ":" or "moves to"
//   cell    = a word of three digits, or three other integers
//
// Spaces, commas, semicolons, brackets and quotes may come between any two.
#ifndef QUBIC_ENGINE_READING_MOVE_LIST_H_
#define QUBIC_ENGINE_READING_MOVE_LIST_H_

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/move_text.h"
#include "engine/position.h"

namespace qubic {

struct WrittenMove {
  std::string_view text;  // The cell, as a view into the line.
  // Layer, row and column. What is negative or large is kFarOff.
  std::array<int, 3> coordinates{};
  std::optional<Player> player;
};

inline constexpr int kFarOff = 9;

// The part of `line` at which it stops being moves, or nothing if it is moves.
std::optional<std::string_view> FaultInMoves(std::string_view line);

// Visits each move of a line that has no fault.
void ForEachMove(std::string_view line,
                 const std::function<void(const WrittenMove&)>& visit);

// The move, if `text` is one cell and nothing else.
std::optional<WrittenMove> LoneMove(std::string_view text);

// Whether `text` is integers and separators alone.
bool IsIntegers(std::string_view text);

// Fails if `move` is off the board.
absl::StatusOr<Cell> CellOf(const WrittenMove& move, Numbering numbering);

absl::Status NotAMove(std::string_view text);

}  // namespace qubic

#endif  // QUBIC_ENGINE_READING_MOVE_LIST_H_
