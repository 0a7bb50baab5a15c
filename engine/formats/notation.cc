#include "engine/notation.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/board_builder.h"
#include "engine/formats/board_file.h"
#include "engine/formats/characters.h"

namespace qubic {
namespace {

// Where the last row of one-line notation ends: at the first space after 16
// cells, or before a word of one letter, which is the side to move.
size_t EndOfLastRow(std::u32string_view text) {
  int cells = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!IsSpace(text[i])) {
      ++cells;
    } else if (cells >= kRowCells || i + 2 == text.size()) {
      return i;
    }
  }
  return text.size();
}

}  // namespace

std::string ToNotation(const Position& position) {
  std::string text;
  for (int row = 0; row < kSide; ++row) {
    for (int i = 0; i < kRowCells; ++i) {
      char letter = '-';
      for (const Player player : {Player::kX, Player::kO}) {
        if (Contains(position.marks(player), CellInRow(row, i))) {
          letter = Letter(player);
        }
      }
      text += letter;
    }
    text += row + 1 < kSide ? '/' : ' ';
  }
  return text + Letter(position.mover());
}

absl::StatusOr<Position> ParseNotation(std::string_view text,
                                       const Place& place,
                                       NearMisses near_misses) {
  const std::u32string characters = Characters(text);
  const auto rows = 1 + std::count(text.begin(), text.end(), '/');
  if (rows != kSide) {
    return ErrorAt(place, absl::StrCat("expected 4 rows with '/' between them "
                                       "and then the side to move, found ",
                                       rows, rows == 1 ? " row" : " rows"));
  }
  BoardBuilder board(near_misses);
  std::u32string_view rest = characters;
  while (!board.complete()) {
    const int column =
        place.column + static_cast<int>(characters.size() - rest.size());
    const bool before_slash = board.rows() < kSide - 1;
    size_t length = before_slash ? rest.find('/') : rest.size();
    if (board.rows() == kSide - 1) length = EndOfLastRow(rest);
    const absl::Status added =
        board.Add(rest.substr(0, length), place.AtColumn(column));
    if (!added.ok()) return added;
    rest.remove_prefix(before_slash ? length + 1 : length);
  }
  return board.position();
}

absl::StatusOr<Position> ParseBoard(const std::vector<TextLine>& lines,
                                    const std::string& source,
                                    NearMisses near_misses) {
  BoardFileReader reader(source, near_misses);
  for (const TextLine& line : lines) reader.Add(line);
  const absl::StatusOr<BoardFile> board = reader.Finish();
  if (!board.ok()) return board.status();
  return board->position;
}

// Without '_', which also draws the lines between a game's moves.
bool LooksLikeRow(std::string_view text) {
  return IsMostlyCells(text, /*underscores=*/false);
}

std::optional<std::string> UnreachableCounts(const Position& position) {
  const int behind = Count(position.other()) - Count(position.own());
  if (behind == 0 || behind == 1) return std::nullopt;
  return absl::StrCat("no alternating game reaches ",
                      Count(position.marks(Player::kX)), " X and ",
                      Count(position.marks(Player::kO)), " O with ",
                      std::string(1, Letter(position.mover())), " to move");
}

}  // namespace qubic
