// The characters of a board, and a position built from its rows.
#ifndef QUBIC_ENGINE_FORMATS_BOARD_BUILDER_H_
#define QUBIC_ENGINE_FORMATS_BOARD_BUILDER_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "engine/diagnostic.h"
#include "engine/notation.h"
#include "engine/position.h"

namespace qubic {

inline constexpr int kRowCells = kSide * kSide;

// The legal character that `c` is or was meant to be, or 0.
char MeaningOnBoard(char32_t c);
bool IsLegalOnBoard(char32_t c);

// The number of cells in `text`, or 0 if it holds anything else but spaces.
int CellsIn(std::string_view text);

// Whether `text` is mostly cells, with or without '_' counted as one.
bool IsMostlyCells(std::string_view text, bool underscores);

// The cell at `index` in a row of a board file.
Cell CellInRow(int row, int index);

// " (--lenient REMEDY)", where that option exists.
std::string LenientOffer(NearMisses near_misses, const char* remedy);

// Takes the rows, and then the side to move.
class BoardBuilder {
 public:
  // Four rows are those of a board file. Any other number of them lists the
  // cells in order, layer 0 first.
  explicit BoardBuilder(NearMisses near_misses, int row_count = kSide)
      : near_misses_(near_misses), row_count_(row_count) {}

  int rows() const { return rows_; }
  bool complete() const { return mover_.has_value(); }
  Position position() const { return {x_, o_, mover_.value_or(Player::kX)}; }

  absl::Status Add(std::u32string_view text, const Place& place);

 private:
  struct Symbol {
    char letter;
    int column;
  };

  std::string IllegalCharacter(char32_t c) const;
  absl::Status AddRow(const std::vector<Symbol>& cells, const Place& end);
  absl::Status AddSide(const std::vector<Symbol>& symbols, const Place& end);

  NearMisses near_misses_;
  int row_count_;
  int rows_ = 0;
  Bitboard x_ = 0;
  Bitboard o_ = 0;
  std::optional<Player> mover_;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_BOARD_BUILDER_H_
