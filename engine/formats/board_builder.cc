#include "engine/formats/board_builder.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"

namespace qubic {

char MeaningOnBoard(char32_t c) {
  if (c == 'X' || c == 'x') return 'X';
  if (c == 'O' || c == 'o' || c == '0') return 'O';
  if (c == '-' || c == '.' || c == '*' || c == '_' || IsTypographicDash(c))
    return '-';
  const bool bar = c == '|' || c == U'\u00A6' || c == U'\u2502';
  return IsSpace(c) || bar ? ' ' : '\0';
}

bool IsLegalOnBoard(char32_t c) {
  return c == 'X' || c == 'O' || c == '-' || c == ' ';
}

int CellsIn(std::string_view text) {
  int cells = 0;
  while (!text.empty()) {
    const char meaning = MeaningOnBoard(TakeCharacter(text));
    if (meaning == 0) return 0;
    if (meaning != ' ') ++cells;
  }
  return cells;
}

bool IsMostlyCells(std::string_view text, bool underscores) {
  int cells = 0;
  int others = 0;
  while (!text.empty()) {
    const char32_t c = TakeCharacter(text);
    if (MeaningOnBoard(c) == 0 || (c == '_' && !underscores)) {
      ++others;
    } else if (MeaningOnBoard(c) != ' ') {
      ++cells;
    }
  }
  return cells >= kRowCells / 2 && cells >= others;
}

Cell CellInRow(int row, int index) {
  return CellAt(index / kSide, row, index % kSide);
}

std::string LenientOffer(NearMisses near_misses, const char* remedy) {
  if (near_misses != NearMisses::kRefuseAndOfferLenient) return "";
  return absl::StrCat(" (--lenient ", remedy, ")");
}

absl::Status BoardBuilder::Add(std::u32string_view text, const Place& place) {
  std::vector<Symbol> symbols;
  symbols.reserve(text.size());
  int column = place.column;
  for (const char32_t c : text) {
    const char meaning = MeaningOnBoard(c);
    if (!IsLegalOnBoard(c) &&
        (meaning == 0 || near_misses_ != NearMisses::kAccept)) {
      return ErrorAt(place.AtColumn(column), IllegalCharacter(c));
    }
    if (meaning != ' ') symbols.push_back({meaning, column});
    ++column;
  }
  return rows_ < row_count_ ? AddRow(symbols, place.AtColumn(column))
                            : AddSide(symbols, place.AtColumn(column));
}

std::string BoardBuilder::IllegalCharacter(char32_t c) const {
  const std::string cause = DescribeCharacter(c) + " is not allowed";
  const char meaning = MeaningOnBoard(c);
  if (meaning == 0) {
    return cause + (rows_ < row_count_
                        ? ": a cell is 'X', 'O' or '-'"
                        : ": the side to move is 'X' or 'O' alone");
  }
  std::string meant = {'\'', meaning, '\''};
  if (meaning == ' ') meant = "a plain space";
  if (meaning == '-') meant += ", an empty cell";
  return absl::StrCat(cause, "; did you mean ", meant, "?",
                      LenientOffer(near_misses_, "reads it so"));
}

absl::Status BoardBuilder::AddRow(const std::vector<Symbol>& cells,
                                  const Place& end) {
  const size_t length = kCellCount / row_count_;
  if (cells.size() != length) {
    return ErrorAt(
        cells.size() > length ? end.AtColumn(cells[length].column) : end,
        absl::StrCat("expected ", length, " cells in row ", rows_, ", found ",
                     cells.size()));
  }
  for (size_t i = 0; i < length; ++i) {
    const Cell cell =
        row_count_ == kSide ? CellInRow(rows_, i) : rows_ * length + i;
    if (cells[i].letter == 'X') x_ |= Bit(cell);
    if (cells[i].letter == 'O') o_ |= Bit(cell);
  }
  ++rows_;
  return absl::OkStatus();
}

absl::Status BoardBuilder::AddSide(const std::vector<Symbol>& symbols,
                                   const Place& end) {
  if (symbols.empty()) return ErrorAt(end, "the side to move is missing");
  const Place place = end.AtColumn(symbols[0].column);
  if (row_count_ == kSide && symbols.size() == kRowCells) {
    return ErrorAt(place, "expected the side to move, found a fifth row");
  }
  if (symbols.size() > 1 || symbols[0].letter == '-') {
    return ErrorAt(place, "the side to move is 'X' or 'O' alone");
  }
  mover_ = symbols[0].letter == 'X' ? Player::kX : Player::kO;
  return absl::OkStatus();
}

}  // namespace qubic
