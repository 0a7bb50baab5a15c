#include "search/opening_table.h"

#include <algorithm>
#include <charconv>

#include "search/openings/keyed_lines.h"

namespace qubic {
namespace {

constexpr std::string_view kTableHeader = "# qubic-opening-table 2\n";
// Its lines are those of version 2 that have no distance.
constexpr std::string_view kTableHeader1 = "# qubic-opening-table 1\n";
constexpr std::string_view kValueLetters = "LDW";

// "12", "9-14", "9-", "-14" or nothing.
std::string DistanceField(const Distance& distance) {
  const auto number = [](int moves) {
    return moves > 0 ? std::to_string(moves) : "";
  };
  if (distance.exact() || distance == Distance{})
    return number(distance.at_least);
  return number(distance.at_least) + '-' + number(distance.within.value_or(0));
}

std::optional<Distance> ParseDistanceField(std::string_view field) {
  const auto number = [](std::string_view digits) {
    int moves = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), moves);
    return moves;
  };
  // With no dash, npos + 1 is the field's start.
  const int within = number(field.substr(field.find('-') + 1));
  Distance distance{std::max(number(field), 0)};
  if (within > 0) distance.within = within;
  if (DistanceField(distance) != field || distance.Below(distance) ||
      std::max(distance.at_least, within) > kCellCount / 2)
    return std::nullopt;
  return distance;
}

}  // namespace

std::optional<OpeningTable> OpeningTable::Open(std::string_view text) {
  for (const std::string_view header : {kTableHeader, kTableHeader1}) {
    if (text.starts_with(header))
      return OpeningTable(text.substr(header.size()));
  }
  return std::nullopt;
}

std::string OpeningTable::TextOfSolutions(
    const std::vector<std::pair<Position, Solution>>& solved) {
  std::vector<std::string> lines;
  lines.reserve(solved.size());
  for (const auto& [position, solution] : solved) {
    lines.push_back(
        KeyAndMove(position, solution.move) +
        kValueLetters[static_cast<int>(solution.value.at_least) + 1] +
        DistanceField(solution.distance));
  }
  return SortedText(kTableHeader, std::move(lines));
}

Solution OpeningTable::LookUp(const Position& position) const {
  // A key does not say where the mover's marks end, so the counts must.
  const int marks = Count(~position.empty());
  if (marks > kMostMarks || Count(position.own()) != marks / 2) return {};
  const auto [move, rest] = FindMove(lines_, position);
  if (rest.empty()) return {};
  const size_t letter = kValueLetters.find(rest[0]);
  const std::optional<Distance> distance = ParseDistanceField(rest.substr(1));
  if (letter == std::string_view::npos || !distance) return {};
  const auto value = static_cast<Value>(static_cast<int>(letter) - 1);
  return {.value = {value, value}, .move = move, .distance = *distance};
}

OpeningTable BuiltInOpeningTable() {
  return OpeningTable::Open(BuiltInOpeningTableText())
      .value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace qubic
