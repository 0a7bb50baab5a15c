#include "tools/cli/commands/mark/geometry.h"

#include <algorithm>

#include "engine/lines.h"

namespace qubic::mark {
namespace {

int StepOf(Bitboard line) { return First(line & (line - 1)) - First(line); }

}  // namespace

bool LineFamily::Has(Bitboard line) const {
  return std::ranges::count(steps, StepOf(line)) > 0;
}

std::map<std::pair<Wrap, int>, std::set<Bitboard>> Wrappings() {
  std::map<std::pair<Wrap, int>, std::set<Bitboard>> wrappings;
  for (const Bitboard line : kLines) {
    for (const Cell shift : CellsOf(kAllCells)) {
      Bitboard rolled = 0;
      for (const Cell cell : CellsOf(line)) {
        rolled |= Bit(CellAt((LayerOf(cell) + LayerOf(shift)) % kSide,
                             (RowOf(cell) + RowOf(shift)) % kSide,
                             (ColumnOf(cell) + ColumnOf(shift)) % kSide));
      }
      const Bitboard slid = line >> First(line) << shift;
      Bitboard slid_in_file = 0;
      for (const Cell cell : CellsOf(slid))
        slid_in_file |= Bit(CellAt(RowOf(cell), LayerOf(cell), ColumnOf(cell)));
      for (const auto& [way, cells] : {std::pair(Wrap::kModulo, rolled),
                                       {Wrap::kNumbers, slid},
                                       {Wrap::kCharacters, slid_in_file}}) {
        if (Count(cells) == kSide && CompleteLine(cells) == 0)
          wrappings[{way, StepOf(line)}].insert(cells);
      }
    }
  }
  return wrappings;
}

const std::vector<Bitboard>& WrappedLines() {
  static const std::vector<Bitboard> wrapped = [] {
    std::set<Bitboard> all;
    for (auto& [kind, lines] : Wrappings()) {
      if (kind.first != Wrap::kCharacters) all.merge(lines);
    }
    return std::vector(all.begin(), all.end());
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
