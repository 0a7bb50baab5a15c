#include "tools/cli/commands/mark/geometry.h"

#include <algorithm>
#include <set>

#include "engine/lines.h"

namespace qubic::mark {

bool LineFamily::Has(Bitboard line) const {
  return std::ranges::count(steps, First(line & (line - 1)) - First(line)) > 0;
}

const std::vector<Bitboard>& WrappedLines() {
  static const std::vector<Bitboard> wrapped = [] {
    std::set<Bitboard> lines;
    for (const Bitboard line : kLines) {
      for (const Cell shift : CellsOf(kAllCells)) {
        Bitboard rolled = 0;
        for (const Cell cell : CellsOf(line)) {
          rolled |= Bit(CellAt((LayerOf(cell) + LayerOf(shift)) % kSide,
                               (RowOf(cell) + RowOf(shift)) % kSide,
                               (ColumnOf(cell) + ColumnOf(shift)) % kSide));
        }
        const Bitboard slid = line >> First(line) << shift;
        lines.insert({rolled, Count(slid) == kSide ? slid : line});
      }
    }
    for (const Bitboard line : kLines) lines.erase(line);
    return std::vector(lines.begin(), lines.end());
  }();
  return wrapped;
}

std::vector<Bitboard> LinesThrough(Cell cell, Bitboard own, Bitboard other,
                                   int held) {
  std::vector<Bitboard> lines;
  for (const Bitboard line : kLines) {
    if (Contains(line, cell) && (line & other) == 0 &&
        Count(line & own) == held) {
      lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace qubic::mark
