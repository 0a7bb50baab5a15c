#include "engine/notation.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"

namespace qubic {
namespace {

constexpr int kRowCells = kSide * kSide;

// The legal character that `c` is or was meant to be, or 0.
char Meaning(char32_t c) {
  if (c == 'X' || c == 'x') return 'X';
  if (c == 'O' || c == 'o' || c == '0') return 'O';
  if (c == '-' || c == '.' || c == '*' || IsTypographicDash(c)) return '-';
  return IsSpace(c) ? ' ' : '\0';
}

bool IsLegal(char32_t c) {
  return c == 'X' || c == 'O' || c == '-' || c == ' ';
}

Cell CellInRow(int row, int index) {
  return CellAt(index / kSide, row, index % kSide);
}

// Takes the four rows, and then the side to move.
class BoardBuilder {
 public:
  explicit BoardBuilder(NearMisses near_misses) : near_misses_(near_misses) {}

  int rows() const { return rows_; }
  bool complete() const { return mover_.has_value(); }
  Position position() const { return {x_, o_, mover_.value_or(Player::kX)}; }

  absl::Status Add(std::u32string_view text, const Place& place) {
    std::vector<Symbol> symbols;
    int column = place.column;
    for (const char32_t c : text) {
      const char meaning = Meaning(c);
      if (!IsLegal(c) &&
          (meaning == 0 || near_misses_ != NearMisses::kAccept)) {
        return ErrorAt(place.AtColumn(column), IllegalCharacter(c));
      }
      if (meaning != ' ') symbols.push_back({meaning, column});
      ++column;
    }
    return rows_ < kSide ? AddRow(symbols, place.AtColumn(column))
                         : AddSide(symbols, place.AtColumn(column));
  }

  std::string Offer(const char* remedy) const {
    if (near_misses_ != NearMisses::kRefuseAndOfferLenient) return "";
    return absl::StrCat(" (--lenient ", remedy, ")");
  }

 private:
  struct Symbol {
    char letter;
    int column;
  };

  std::string IllegalCharacter(char32_t c) const {
    const std::string cause = DescribeCharacter(c) + " is not allowed";
    const char meaning = Meaning(c);
    if (meaning == 0) {
      return cause + (rows_ < kSide ? ": a cell is 'X', 'O' or '-'"
                                    : ": the side to move is 'X' or 'O' alone");
    }
    std::string meant = {'\'', meaning, '\''};
    if (meaning == ' ') meant = "a plain space";
    if (meaning == '-') meant += ", an empty cell";
    return absl::StrCat(cause, "; did you mean ", meant, "?",
                        Offer("reads it so"));
  }

  absl::Status AddRow(const std::vector<Symbol>& cells, const Place& end) {
    if (cells.size() != kRowCells) {
      return ErrorAt(cells.size() > kRowCells
                         ? end.AtColumn(cells[kRowCells].column)
                         : end,
                     absl::StrCat("expected 16 cells in row ", rows_,
                                  ", found ", cells.size()));
    }
    for (int i = 0; i < kRowCells; ++i) {
      if (cells[i].letter == 'X') x_ |= Bit(CellInRow(rows_, i));
      if (cells[i].letter == 'O') o_ |= Bit(CellInRow(rows_, i));
    }
    ++rows_;
    return absl::OkStatus();
  }

  absl::Status AddSide(const std::vector<Symbol>& symbols, const Place& end) {
    if (symbols.empty()) return ErrorAt(end, "the side to move is missing");
    const Place place = end.AtColumn(symbols[0].column);
    if (symbols.size() == kRowCells) {
      return ErrorAt(place, "expected the side to move, found a fifth row");
    }
    if (symbols.size() > 1 || symbols[0].letter == '-') {
      return ErrorAt(place, "the side to move is 'X' or 'O' alone");
    }
    mover_ = symbols[0].letter == 'X' ? Player::kX : Player::kO;
    return absl::OkStatus();
  }

  NearMisses near_misses_;
  int rows_ = 0;
  Bitboard x_ = 0;
  Bitboard o_ = 0;
  std::optional<Player> mover_;
};

bool IsTitle(const TextLine& line, const std::u32string& text) {
  return line.text.starts_with('#') ||
         (!LooksLikeRow(line.text) &&
          std::any_of(text.begin(), text.end(),
                      [](char32_t c) { return Meaning(c) == 0; }));
}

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
  const bool lenient = near_misses == NearMisses::kAccept;
  BoardBuilder board(near_misses);
  Place place{source, 0, 1};
  for (const TextLine& line : lines) {
    place.line = line.number;
    const std::u32string text = Characters(line.text);
    if (lenient && std::all_of(text.begin(), text.end(), IsSpace)) continue;
    if (board.rows() == 0 && IsTitle(line, text)) {
      if (lenient) continue;
      const auto illegal = std::find_if_not(text.begin(), text.end(), IsLegal);
      return ErrorAt(
          place.AtColumn(1 + static_cast<int>(illegal - text.begin())),
          absl::StrCat(DescribeCharacter(*illegal),
                       " is not allowed; is this a title line? A board begins "
                       "with its first row",
                       board.Offer("skips a title")));
    }
    if (board.complete()) {
      const size_t first = text.find_first_not_of(' ');
      return ErrorAt(place.AtColumn(1 + static_cast<int>(first)),
                     DescribeCharacter(text[first]) +
                         " comes after the side to move, which ends a board");
    }
    if (const absl::Status added = board.Add(text, place); !added.ok()) {
      return added;
    }
  }
  if (board.complete()) return board.position();
  ++place.line;
  if (board.rows() == kSide) {
    return ErrorAt(place,
                   "the side to move is missing: the fifth line is 'X' or 'O'");
  }
  return ErrorAt(place, absl::StrCat("expected 4 rows, found ", board.rows()));
}

bool LooksLikeRow(std::string_view text) {
  int cells = 0;
  int others = 0;
  for (const char32_t c : Characters(text)) {
    if (Meaning(c) == 0) {
      ++others;
    } else if (Meaning(c) != ' ') {
      ++cells;
    }
  }
  return cells >= kRowCells / 2 && cells >= others;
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
