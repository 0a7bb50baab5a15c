#include "search/opening_table.h"

#include <utility>

#include "engine/symmetry.h"
#include "search/support/keyed_lines.h"

namespace qubic {
namespace {

constexpr std::string_view kTableHeader = "# qubic-opening-table 1\n";
constexpr std::string_view kValueLetters = "LDW";
// Spares later positions the search for their canonical form.
constexpr int kMostTableMarks = 5;

}  // namespace

std::optional<OpeningTable> OpeningTable::Open(std::string_view text) {
  if (!text.starts_with(kTableHeader)) return std::nullopt;
  return OpeningTable(text.substr(kTableHeader.size()));
}

std::string OpeningTable::Text(const std::vector<Entry>& entries) {
  std::vector<std::string> lines;
  lines.reserve(entries.size());
  for (const Entry& entry : entries) {
    const CanonicalForm form = KeyForm(entry.position);
    lines.push_back(KeyOf(form.position) +
                    kCellDigits[MapCell(form.symmetry, entry.move)] +
                    kValueLetters[static_cast<int>(entry.value) + 1]);
  }
  return SortedText(kTableHeader, std::move(lines));
}

std::optional<OpeningTable::Entry> OpeningTable::Find(
    const Position& position) const {
  // A key does not say where the mover's marks end, so the counts must.
  const int marks = Count(~position.empty());
  if (marks > kMostTableMarks || Count(position.own()) != marks / 2)
    return std::nullopt;
  const CanonicalForm form = KeyForm(position);
  const std::string_view found = FindAfterKey(lines_, KeyOf(form.position));
  if (found.size() != 2) return std::nullopt;
  const Cell move = CellOfDigit(found[0]);
  const size_t value = kValueLetters.find(found[1]);
  if (move == kNoCell || value == std::string_view::npos) return std::nullopt;
  return Entry{position, static_cast<Value>(static_cast<int>(value) - 1),
               UnmapCell(form.symmetry, move)};
}

OpeningTable BuiltInOpeningTable() {
  return OpeningTable::Open(BuiltInOpeningTableText())
      .value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace qubic
