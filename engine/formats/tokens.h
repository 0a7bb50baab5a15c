// From lines to tokens to a game. Only separators and comments get no token.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/game_file.h"
#include "engine/input_file.h"

namespace qubic {

struct Token {
  enum Kind {
    kInteger,
    kMove,    // A word of three digits, or after GroupMoves any cell.
    kNumber,  // "2." or "2...".
    kPlayer,
    kPraise,  // Or blame: "!", "?!", "$2".
    kResult,
    kOther,
    // The rest stand apart from the grammar of a line's moves.
    kOpen,
    kClose,
    kTagName,  // Its kTagValue follows.
    kTagValue,
    kStart,  // Its kPosition follows.
    kPosition,
    kLink,
    kUnendedComment,
    kCellNumbers,  // From GroupMoves, in place of what may be numbers to 63.
  };

  Kind kind;
  std::string_view text;  // A view into `line`.
  const TextLine* line;
};
using Tokens = std::span<const Token>;

inline bool IsAt(Tokens tokens, size_t index, Token::Kind kind) {
  return index < tokens.size() && tokens[index].kind == kind;
}

std::vector<Token> Tokenize(std::span<const TextLine> lines);

// The outcome that `word` claims, if it is a result. "*" is kUnfinished.
std::optional<Outcome> ResultNamed(std::string_view word);

// Makes one kMove of each cell, and one kOther of a line's moves unless it is
//   {[number] [player] cell {praise}} [number or result]
std::vector<Token> GroupMoves(Tokens tokens);

// The layer, row and column of a kMove, as they are written.
std::array<int, 3> Coordinates(const Token& move);
absl::StatusOr<Cell> CellOf(const Token& move, Numbering numbering);
absl::Status NotAMove(std::string_view text);

// Plays tokens from GroupMoves, whose lines begin at the column of `origin`.
// Moves in a list start at `listed`, and there every warning is an error.
absl::StatusOr<GameFile> ReadGame(Tokens tokens, const Place& origin,
                                  const GameOptions& options,
                                  std::optional<Position> listed = {});

}  // namespace qubic
