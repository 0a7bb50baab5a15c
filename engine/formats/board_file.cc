#include "engine/formats/board_file.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/drawing.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

constexpr char kSideRule[] = "the side to move is 'X' or 'O' alone";

// The legal character that `c` is or was meant to be, or 0.
char MeaningOnBoard(char32_t c) {
  if (c == 'X' || c == 'x') return 'X';
  if (c == 'O' || c == 'o' || c == '0') return 'O';
  if (c == '-' || c == '.' || c == '*' || c == '_' || IsTypographicDash(c))
    return '-';
  const bool bar = c == '|' || c == U'\u00A6' || c == U'\u2502';
  return IsSpace(c) || bar ? ' ' : '\0';
}

// How many characters of `text` are cells, and how many cannot be on a board.
std::pair<int, int> CellsAndOthers(std::string_view text) {
  int cells = 0;
  int others = 0;
  while (!text.empty()) {
    const char meaning = MeaningOnBoard(TakeCharacter(text));
    if (meaning != ' ') ++(meaning == 0 ? others : cells);
  }
  return {cells, others};
}

std::string LenientOffer(NearMisses near_misses, const char* remedy) {
  if (near_misses != NearMisses::kRefuseAndOfferLenient) return "";
  return absl::StrCat(" (--lenient ", remedy, ")");
}

// Takes the rows, and then the side to move. Four rows are those of a board
// file. Any other number of them lists the cells in order, layer 0 first.
struct BoardBuilder {
  absl::Status Add(std::string_view text, Place place) {
    std::u32string cells;
    std::vector<int> columns;
    for (; !text.empty(); ++place.column) {
      const char32_t c = TakeCharacter(text);
      if (!Allows(c)) return ErrorAt(place, WhyNotAllowed(c));
      if (MeaningOnBoard(c) == ' ') continue;
      cells += c;
      columns.push_back(place.column);
    }
    columns.push_back(place.column);
    if (rows == row_count) return AddSide(cells, place.AtColumn(columns[0]));
    const size_t length = kCellCount / row_count;
    if (cells.size() != length) {
      return ErrorAt(place.AtColumn(columns[std::min(length, cells.size())]),
                     absl::StrCat("expected ", length, " cells in row ", rows,
                                  ", found ", cells.size()));
    }
    for (size_t i = 0; i < length; ++i) {
      const Cell cell = row_count == kSide ? CellAt(i / kSide, rows, i % kSide)
                                           : rows * length + i;
      if (MeaningOnBoard(cells[i]) == 'X') x |= Bit(cell);
      if (MeaningOnBoard(cells[i]) == 'O') o |= Bit(cell);
      if (cells[i] == '*') stars |= Bit(cell);
    }
    ++rows;
    return absl::OkStatus();
  }

  absl::Status AddSide(const std::u32string& cells, const Place& place) {
    if (cells.empty()) return ErrorAt(place, "the side to move is missing");
    if (row_count == kSide && cells.size() == kRowCells) {
      return ErrorAt(place, "expected the side to move, found a fifth row");
    }
    if (cells.size() > 1 || MeaningOnBoard(cells[0]) == '-') {
      return ErrorAt(place, kSideRule);
    }
    mover = MeaningOnBoard(cells[0]) == 'X' ? Player::kX : Player::kO;
    return absl::OkStatus();
  }

  bool Allows(char32_t c) const {
    if (near_misses == NearMisses::kAccept) return MeaningOnBoard(c) != 0;
    return c == 'X' || c == 'O' || c == '-' || c == ' ' ||
           (c == '*' && is_answer);
  }

  std::string WhyNotAllowed(char32_t c) const {
    const std::string cause = DescribeCharacter(c) + " is not allowed";
    const char meaning = MeaningOnBoard(c);
    const char* rule =
        rows < row_count ? "a cell is 'X', 'O' or '-'" : kSideRule;
    if (meaning == 0) return cause + ": " + rule;
    std::string meant = {'\'', meaning, '\''};
    if (meaning == ' ') meant = "a plain space";
    if (meaning == '-') meant += ", an empty cell";
    return absl::StrCat(cause, "; did you mean ", meant, "?",
                        LenientOffer(near_misses, "reads it so"));
  }

  Position position() const {
    return {x, o,
            mover.value_or(Count(x) > Count(o) ? Player::kO : Player::kX)};
  }

  NearMisses near_misses;
  bool is_answer = false;
  int row_count = kSide;
  int rows = 0;
  Bitboard x = 0;
  Bitboard o = 0;
  Bitboard stars = 0;
  std::optional<Player> mover = {};
};

bool IsTitle(std::string_view text) {
  return text.starts_with('#') || (CellsIn(text) == 0 && !IsMostlyCells(text));
}

absl::Status AddLine(std::string_view text, const Place& place,
                     BoardBuilder& board) {
  const std::vector<std::string_view> words = Words(text);
  if (board.mover.has_value()) {
    return ErrorAt(place.AtColumn(ColumnIn(text, words[0])),
                   Quoted(words[0]) + " comes after the side to move");
  }
  // One line of 64 cells may end with the side to move. Where each cell is a
  // word, only their number tells.
  if (board.row_count == 1 && board.rows == 0 && IsSide(words.back()) &&
      (CellsIn(text) > kCellCount || CellsIn(words[0]) > 1)) {
    const auto added =
        board.Add(Between(text.data(), words.back().data()), place);
    return added.ok() ? board.Add(words.back(), place) : added;
  }
  // The cube that `replay` draws ends with a sentence.
  for (const Position end : {board.position(), board.position().AfterPass()}) {
    if (board.rows == kRowCells && Trimmed(text) == ResultSentence(end))
      board.mover = end.mover();
    if (board.mover.has_value()) return absl::OkStatus();
  }
  return board.Add(text, place);
}

}  // namespace

int CellsIn(std::string_view text) {
  const auto [cells, others] = CellsAndOthers(text);
  return others == 0 ? cells : 0;
}

bool IsSide(std::string_view word) {
  return word.size() == 1 && HasAnyOf(word, "XxOo0");
}

bool IsMostlyCells(std::string_view text) {
  const auto [cells, others] = CellsAndOthers(text);
  return cells >= kRowCells / 2 && cells >= others;
}

bool IsMarkedRow(std::string_view text) {
  // "X 000" is meant as a move.
  const int least = HasDigit(text) ? kRowCells / 2 : kSide;
  return CellsIn(text) >= least && HasAnyOf(text, "XxOo");
}

bool LooksLikeNotation(std::string_view text) {
  return HasAnyOf(text, "/") && IsMostlyCells(text);
}

bool IsStartpos(std::string_view word) {
  return EqualsIgnoringCase(word, "startpos");
}

absl::StatusOr<BoardFile> ReadBoard(std::span<const TextLine> lines,
                                    const std::string& source,
                                    NearMisses near_misses, bool is_answer) {
  const bool lenient = near_misses == NearMisses::kAccept;
  const Place after{source, lines.empty() ? 1 : lines.back().number + 1, 1};
  BoardBuilder board{near_misses, is_answer};
  for (; !lines.empty() && IsTitle(lines[0].text); lines = lines.subspan(1)) {
    const std::u32string text = Characters(lines[0].text);
    const auto illegal = std::ranges::find_if_not(
        text, [&](char32_t c) { return board.Allows(c); });
    if (lenient || illegal == text.end()) continue;
    return ErrorAt(
        {source, lines[0].number, 1 + static_cast<int>(illegal - text.begin())},
        absl::StrCat(DescribeCharacter(*illegal),
                     " is not allowed; is this a title line?",
                     LenientOffer(near_misses, "skips a title")));
  }
  // The first row tells the layout. One that is refused is still read first,
  // since --lenient is no help if it has another fault.
  const int width = lines.empty() ? 0 : CellsIn(lines[0].text);
  if (width > 3 * kRowCells) board.row_count = 1;
  if (width > 1 && width < 2 * kSide && lines.size() > kSide + 1)
    board.row_count = kRowCells;
  if (board.row_count != kSide) board.near_misses = NearMisses::kAccept;
  for (const TextLine& line : lines) {
    const bool is_side = &line == &lines.back() && IsSide(Trimmed(line.text));
    if (is_side && board.rows < board.row_count) break;
    const auto added = AddLine(line.text, {source, line.number, 1}, board);
    if (!added.ok()) return added;
  }
  if (board.rows < board.row_count) {
    return ErrorAt(after, absl::StrCat("expected ", board.row_count,
                                       " rows, found ", board.rows));
  }
  if (board.row_count != kSide && !lenient) {
    return ErrorAt(
        {source, lines[0].number, 1},
        absl::StrCat("this board is ",
                     board.row_count == 1 ? "one line of 64" : "16 lines of 4",
                     " cells, not 4 rows of 16 and the side to move",
                     LenientOffer(near_misses, "reads it, layer 0 first")));
  }
  if (!board.mover.has_value() && !lenient && !is_answer) {
    return ErrorAt(after,
                   "the side to move is missing: the fifth line is 'X' or 'O'" +
                       LenientOffer(near_misses, "takes it from the counts"));
  }
  return BoardFile{board.position(), !board.mover.has_value(), board.stars};
}

absl::StatusOr<Position> ParseNotation(std::string_view text,
                                       const Place& place,
                                       NearMisses near_misses) {
  const auto rows = 1 + std::ranges::count(text, '/');
  if (rows != kSide) {
    return ErrorAt(place, absl::StrCat("expected 4 rows with '/' between them "
                                       "and then the side to move, found ",
                                       rows, rows == 1 ? " row" : " rows"));
  }
  BoardBuilder board{near_misses};
  for (std::string_view rest = text; !board.mover.has_value();) {
    // The last row ends at a space after 16 cells, or before a last letter.
    int cells = 0;
    const std::string_view part = TakeWhile(rest, [&](char32_t c) {
      cells += IsSpace(c) ? 0 : 1;
      if (board.rows != kSide - 1) return c != '/';
      return !IsSpace(c) || (cells < kRowCells && rest.size() > 2);
    });
    const int column = place.column + ColumnIn(text, part) - 1;
    const absl::Status added = board.Add(part, place.AtColumn(column));
    if (!added.ok()) return added;
    if (rest.starts_with('/')) rest.remove_prefix(1);
  }
  return board.position();
}

}  // namespace qubic
