#include "search/book.h"

#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/lines.h"
#include "search/openings/keyed_lines.h"
#include "search/proofs/planned_strategy.h"
#include "search/sequence.h"

namespace qubic {
namespace {

constexpr std::string_view kHeader = "# qubic-book 1\n";

bool IsBookLine(std::string_view line) {
  if (line.size() < 2 || line.size() % 2 != 0) return false;
  const size_t marks = line.size() - 2;
  Bitboard sides[2] = {0, 0};
  for (size_t i = 0; i < marks; ++i) {
    const Cell cell = CellOfDigit(line[i]);
    if (cell == kNoCell) return false;
    sides[2 * i / marks] |= Bit(cell);
  }
  const Cell move = CellOfDigit(line.back());
  if (move == kNoCell || (sides[0] & sides[1]) != 0) return false;
  const Position position(sides[0], sides[1], Player::kX);
  return CheckMove(position, move).ok() && line == KeyAndMove(position, move);
}

}  // namespace

absl::StatusOr<Book> Book::Open(std::string_view text,
                                const std::string& source) {
  if (!text.starts_with(kHeader)) {
    return ErrorAt({source, 1, 1},
                   "expected the line \"# qubic-book 1\", ended by LF");
  }
  const Book book(text.substr(kHeader.size()));
  std::string_view last_key;
  Place place{source, 2, 1};
  for (std::string_view rest = book.lines_; !rest.empty(); ++place.line) {
    const std::string_view line = TakeLine(rest);
    if (!IsBookLine(line))
      return ErrorAt(place, "expected a canonical position and a legal move");
    const std::string_view key = line.substr(0, line.size() - 1);
    if (std::exchange(last_key, key) >= key)
      return ErrorAt(place, "the positions are not in ascending order");
  }
  return book;
}

std::string Book::Text(const std::vector<Entry>& entries) {
  std::vector<std::string> lines;
  lines.reserve(entries.size());
  for (const auto& [position, move] : entries)
    lines.push_back(KeyAndMove(position, move));
  return SortedText(kHeader, std::move(lines));
}

Cell Book::Move(const Position& position) const {
  if (Count(position.own()) != Count(position.other())) return kNoCell;
  return FindMove(lines_, position).first;
}

std::optional<Value> Book::ValueOf(const Position& position) const {
  if (Move(position) != kNoCell) return Value::kWin;
  // Later positions are solved faster than all these look-ups are made.
  constexpr int kMostMarks = 7;
  if (Count(~position.empty()) > kMostMarks) return std::nullopt;
  for (const Cell last : CellsOf(position.other())) {
    const Position before(position.other() & ~Bit(last), position.own(),
                          Player::kX);
    const Cell move = Move(before);
    if (move != kNoCell &&
        KeyForm(before.After(move)).position == KeyForm(position).position) {
      return Value::kLoss;
    }
  }
  if (position.finished() ||
      Count(position.other()) != Count(position.own()) + 1)
    return std::nullopt;
  for (const Cell reply : CellsOf(position.empty())) {
    if (Move(position.After(reply)) == kNoCell) return std::nullopt;
  }
  return Value::kLoss;
}

absl::Status Book::WriteStrategy(const Position& position,
                                 Strategy& strategy) const {
  const std::optional<Value> value = ValueOf(position);
  if (!value) return absl::NotFoundError("the position is not in the book");
  const auto choose = [&](const Position& reached) {
    if (const Cell move = Move(reached); move != kNoCell) return move;
    const Bitboard blocks = CompletingCells(reached.other(), reached.own());
    if (blocks != 0) return First(blocks);
    const ForcedSequence sequence = AnySequence(reached);
    return sequence.empty() ? kNoCell : sequence[0];
  };
  const Player winner =
      *value == Value::kWin ? position.mover() : Opponent(position.mover());
  const Plan plan = [&](const Position& reached) {
    return PlannedStep{{reached.own(), reached.other()},
                       reached.mover() == winner ? choose(reached) : kNoCell};
  };
  return WritePlannedStrategy(position, winner, plan, strategy);
}

Book BuiltInBook() { return Book(BuiltInBookText().substr(kHeader.size())); }

}  // namespace qubic
