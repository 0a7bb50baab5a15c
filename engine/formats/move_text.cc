#include "engine/move_text.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/move_list.h"
#include "engine/formats/words.h"

namespace qubic {

absl::StatusOr<Cell> ParseMove(std::string_view text) {
  const std::optional<WrittenMove> move = LoneMove(text);
  if (!move.has_value()) return NotAMove(Trimmed(text));
  return CellOf(*move, Numbering::kFromZero);
}

bool LooksLikeMove(std::string_view text) { return IsIntegers(text); }

std::string SpacedCellName(Cell cell) {
  return absl::StrCat(LayerOf(cell), " ", RowOf(cell), " ", ColumnOf(cell));
}

std::vector<std::string> CellNames(const std::vector<Cell>& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(CellName(cell));
  return names;
}

std::vector<std::string> CellNames(Bitboard cells) {
  std::vector<std::string> names;
  for (const Cell cell : CellsOf(cells)) names.push_back(CellName(cell));
  return names;
}

}  // namespace qubic
