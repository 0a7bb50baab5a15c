// The grammar of a line of moves:
//
//   line    = {move} [number] [result]
//   move    = [number] [player] cell {"!" or "?" or "$" and digits}
//   number  = one or two digits, and then "." or "..." or ")" or ":"
//   player  = "X" or "O", and then perhaps ":" or "moves to"
//   cell    = a word of three digits, or three other integers
//   result  = "1-0" or "0-1" or "1/2-1/2" or "*"
//
// Spaces, commas, semicolons, brackets and quotes may come between any two.
#ifndef QUBIC_ENGINE_FORMATS_MOVE_LIST_H_
#define QUBIC_ENGINE_FORMATS_MOVE_LIST_H_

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
  bool enclosed = false;  // Parentheses hold this cell and nothing else.
  // "(3 0 3)" on a line of its own, which could also be meant as a side line.
  bool alone_in_parentheses = false;
};

// What a line has besides its moves.
struct Sign {
  enum Kind {
    kNumber,
    kResumedNumber,  // "2...", for the reply to the move numbered "2.".
    kOpen,           // A parenthesis, unless it is a cell's, as in "(3, 0, 3)".
    kClose,
    kResult,
  };

  Kind kind;
  std::string_view text;  // A view into the line.
  int number = 0;
};

inline constexpr int kFarOff = 9;

// The part of `line` at which it stops being moves, or nothing if it is moves.
std::optional<std::string_view> FaultInMoves(std::string_view line);

// Visits each move and sign of a line that has no fault, in order. With
// `cells_are_enclosed`, parentheses around one cell are never a sign.
void ForEachMove(
    std::string_view line, const std::function<void(const WrittenMove&)>& visit,
    const std::function<void(const Sign&)>& visit_sign = [](const Sign&) {},
    bool cells_are_enclosed = false);

// The outcome that `word` claims, if it is a result. "*" is kUnfinished.
std::optional<Outcome> ResultNamed(std::string_view word);

// The move, if `text` is one cell and nothing else.
std::optional<WrittenMove> LoneMove(std::string_view text);

// Whether `text` is integers and separators alone.
bool IsIntegers(std::string_view text);

// Tells a list of cell numbers, from 0 to 63, from layers, rows and columns.
class CellNumberDetector {
 public:
  // A line that has words, such as a title, says nothing.
  void Add(std::string_view line);
  int count() const { return count_; }
  bool detected() const;

 private:
  int count_ = 0;
  Bitboard seen_ = 0;
  bool in_threes_ = true;   // Lines or brackets group them as cells.
  bool ruled_out_ = false;  // By an integer that is no cell's number.
};

// Fails if `move` is off the board.
absl::StatusOr<Cell> CellOf(const WrittenMove& move, Numbering numbering);

absl::Status NotAMove(std::string_view text);

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_MOVE_LIST_H_
