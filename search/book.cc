#include "search/book.h"

#include <algorithm>

#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/lines.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/certificate.h"
#include "search/planned_strategy.h"
#include "search/sequence.h"

namespace qubic {
namespace {

constexpr std::string_view kHeader = "# qubic-book 1\n";
constexpr size_t kKeyBytes = 69;

CanonicalForm KeyForm(const Position& position) {
  return Canonical({position.own(), position.other(), Player::kX});
}

std::string LineOf(const Position& position, Cell move) {
  const CanonicalForm form = KeyForm(position);
  return ToNotation(form.position) + ' ' +
         CellName(MapCell(form.symmetry, move)) + '\n';
}

}  // namespace

absl::StatusOr<Book> Book::Open(std::string_view text,
                                const std::string& source) {
  if (!text.starts_with(kHeader)) {
    return ErrorAt({source, 1, 1},
                   "expected the line \"# qubic-book 1\", ended by LF");
  }
  const Book book(text.substr(kHeader.size()));
  for (size_t index = 0; index * kLineBytes < book.lines_.size(); ++index) {
    const Place place{source, static_cast<int64_t>(index) + 2, 1};
    const std::string_view line = book.Line(index);
    const auto position = ParseNotation(line.substr(0, kKeyBytes), place);
    if (!position.ok()) return position.status();
    const auto move =
        ParseMove(line.substr(std::min(line.size(), kKeyBytes + 1), 3));
    if (!move.ok() || !CheckMove(*position, *move).ok() ||
        line != LineOf(*position, *move)) {
      return ErrorAt(
          place,
          "expected a canonical position with X to move, and a legal move");
    }
    if (index > 0 && book.Line(index - 1).substr(0, kKeyBytes) >=
                         line.substr(0, kKeyBytes)) {
      return ErrorAt(place, "the positions are not in ascending order");
    }
  }
  return book;
}

std::string Book::Text(const std::vector<std::pair<Position, Cell>>& moves) {
  std::vector<std::string> lines;
  lines.reserve(moves.size());
  for (const auto& [position, move] : moves)
    lines.push_back(LineOf(position, move));
  std::sort(lines.begin(), lines.end());
  std::string text(kHeader);
  for (const std::string& line : lines) text += line;
  return text;
}

Position Book::PositionAt(size_t index) const {
  return *ParseNotation(Line(index).substr(0, kKeyBytes));
}

Cell Book::Move(const Position& position) const {
  if (Count(position.own()) != Count(position.other())) return kNoCell;
  const CanonicalForm form = KeyForm(position);
  const std::string key = ToNotation(form.position);
  for (size_t low = 0, high = size(); low < high;) {
    const size_t middle = (low + high) / 2;
    const std::string_view line = Line(middle);
    if (line.starts_with(key)) {
      return UnmapCell(form.symmetry,
                       *ParseMove(line.substr(kKeyBytes + 1, 3)));
    }
    if (line < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return kNoCell;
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
  return std::nullopt;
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
  return WritePlannedStrategy(position, winner, {choose, nullptr}, strategy);
}

Book BuiltInBook() { return Book(BuiltInBookText().substr(kHeader.size())); }

}  // namespace qubic
