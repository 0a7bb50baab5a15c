// The entries of a list, from a row of RFC 4180 or from JSON.
#pragma once

#include <optional>
#include <vector>

#include "engine/position_list.h"

namespace qubic {

inline constexpr char kSecondPosition[] =
    "a second position; a list has one on each line";

// What a header says. Without one, any field may hold the position.
struct Columns {
  std::string delimiters = ",;\t|";
  size_t count = 0;
  std::optional<size_t> position = {};
  std::optional<size_t> moves = {};
};

struct Row {
  Row(std::string_view lines, Place where, const Columns& columns);
  Place PlaceOf(std::string_view part) const;

  std::string_view text;
  Place place;
  std::vector<std::string_view> fields;  // With their quotes.
  bool in_quotes = false;                // The row goes on in the next line.
  bool stray_quote = false;              // It joined lines that are no field.
};

// Whether `text` has `startpos`, or the rows of one-line notation.
bool HoldsPosition(std::string_view text);

absl::StatusOr<ListedPosition> ListedIn(const Row& row, const Columns& columns,
                                        const ListReading& reading);

// Fails if `moves`, from a column or key of that name, are cells that do not
// lead from `start` to the position, since they may be meant to follow it.
absl::StatusOr<ListedPosition> BesideMoves(
    const absl::StatusOr<ListedPosition>& listed, const Position& start,
    const std::string& moves, const Place& place);

// `text` is an object or an array. What is not JSON gives only an error.
std::vector<ListEntry> JsonEntries(std::string_view text, Place place,
                                   const ListReading& reading);

}  // namespace qubic
