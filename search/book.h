// A winning strategy for the side that begins.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/certificate.h"
#include "search/value.h"

namespace qubic {

// Holds only the strategic positions: those where the mover has no win, block
// or forced sequence to play. Colours do not matter to it.
//
// docs/book.md gives the text's format. Its lines are sorted, so it is searched
// as it is and takes no time to load.
class Book {
 public:
  using Entry = std::pair<Position, Cell>;

  // `text` must outlive the book. Its moves are believed; see WriteStrategy.
  static absl::StatusOr<Book> Open(std::string_view text,
                                   const std::string& source);
  static std::string Text(const std::vector<Entry>& entries);

  // kNoCell when out of book.
  Cell Move(const Position& position) const;
  // A win in a book position, and early on, a loss where the book wins next.
  std::optional<Value> ValueOf(const Position& position) const;

  // Adds the winner's strategy for ValueOf(position), from the book's moves,
  // blocks and forced sequences alone. Fails if the book leaves some reply
  // unanswered.
  absl::Status WriteStrategy(const Position& position,
                             Strategy& strategy) const;

 private:
  friend Book BuiltInBook();

  explicit Book(std::string_view lines) : lines_(lines) {}

  std::string_view lines_;
};

// positions/book.txt, as it was when the program was built.
std::string_view BuiltInBookText();
Book BuiltInBook();

// A move that is proven to win, or kNoCell when out of book.
inline Cell BookMove(const Position& position) {
  return BuiltInBook().Move(position);
}

}  // namespace qubic
