// The values and distances of the positions of the first few moves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/position.h"
#include "search/solution.h"

namespace qubic {

// docs/book.md gives the text's format. Colours do not matter to it.
class OpeningTable {
 public:
  // A position with more marks is never looked up, which spares it the search
  // for its canonical form.
  static constexpr int kMostMarks = 7;

  // `text` must outlive the table, and is believed. Nothing if it does not
  // begin as a table of a known version does.
  static std::optional<OpeningTable> Open(std::string_view text);
  // Each value is settled.
  static std::string TextOfSolutions(
      const std::vector<std::pair<Position, Solution>>& solved);

  // The value and a move that keeps it, with the distance as far as the table
  // has it. For a position that it lacks, nothing is known.
  Solution LookUp(const Position& position) const;

 private:
  explicit OpeningTable(std::string_view lines) : lines_(lines) {}

  std::string_view lines_;
};

// positions/opening-table.txt, as it was when the program was built.
std::string_view BuiltInOpeningTableText();
OpeningTable BuiltInOpeningTable();

}  // namespace qubic
