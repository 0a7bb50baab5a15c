#include "engine/game.h"

#include <algorithm>
#include <cassert>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/text.h"

namespace qubic {
namespace {

// The fields between a move's separators. They are ASCII, or hold '?'.
std::vector<std::string> Fields(std::string_view text) {
  constexpr std::u32string_view kSeparators = U",;()[]{}<>\"";
  std::vector<std::string> fields(1);
  for (const char32_t c : Characters(text)) {
    if (IsSpace(c) || kSeparators.find(c) != std::u32string_view::npos) {
      if (!fields.back().empty()) fields.emplace_back();
    } else if (IsTypographicDash(c)) {
      fields.back() += '-';
    } else {
      fields.back() += c < 0x80 ? static_cast<char>(c) : '?';
    }
  }
  if (fields.back().empty()) fields.pop_back();
  return fields;
}

bool IsDigits(std::string_view text) {
  return !text.empty() &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view WithoutSign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool AreIntegers(const std::vector<std::string>& fields) {
  return !fields.empty() && std::all_of(fields.begin(), fields.end(),
                                        [](const std::string& field) {
                                          return IsDigits(WithoutSign(field));
                                        });
}

// The value of an integer of any length, with all those off the board as kSide.
int Coordinate(std::string_view integer) {
  int value = 0;
  for (const char digit : WithoutSign(integer)) {
    value = std::min(10 * value + (digit - '0'), kSide);
  }
  return integer.starts_with('-') && value != 0 ? kSide : value;
}

absl::Status Refusal(std::string_view text, const char* cause) {
  return absl::InvalidArgumentError(Quoted(Trimmed(text)) + cause);
}

}  // namespace

absl::StatusOr<Cell> ParseMove(std::string_view text) {
  constexpr char kOffBoard[] =
      " is off the board: layer, row and column run from 0 to 3";
  constexpr char kNoMove[] =
      " is not a move: expected layer, row and column, such as 3 0 3";
  std::vector<std::string> fields = Fields(text);
  if (!AreIntegers(fields)) return Refusal(text, kNoMove);
  if (fields.size() == 1 && fields[0].size() >= 3) {
    const std::string word = fields[0];
    if (word.size() > 3 || !IsDigits(word)) return Refusal(text, kOffBoard);
    fields = {word.substr(0, 1), word.substr(1, 1), word.substr(2, 1)};
  }
  if (fields.size() != 3) return Refusal(text, kNoMove);
  Cell cell = 0;
  for (const std::string& field : fields) {
    const int coordinate = Coordinate(field);
    if (coordinate == kSide) return Refusal(text, kOffBoard);
    cell = kSide * cell + coordinate;
  }
  return cell;
}

bool LooksLikeMove(std::string_view text) { return AreIntegers(Fields(text)); }

std::string SpacedCellName(Cell cell) {
  return absl::StrCat(LayerOf(cell), " ", RowOf(cell), " ", ColumnOf(cell));
}

std::vector<std::string> CellNames(const std::vector<Cell>& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(CellName(cell));
  return names;
}

std::vector<std::string> CellNames(Bitboard cells) {
  std::vector<std::string> names;
  for (const Cell cell : CellsOf(cells)) names.push_back(CellName(cell));
  return names;
}

absl::Status CheckMove(const Position& position, Cell move) {
  if (move < 0 || move >= kCellCount) {
    return absl::InvalidArgumentError("the move is off the board");
  }
  if (position.finished()) {
    return absl::FailedPreconditionError(absl::StrCat(
        CellName(move),
        " comes after the end of the game: ", WhyFinished(position)));
  }
  if (!Contains(position.empty(), move)) {
    const bool x = Contains(position.marks(Player::kX), move);
    return absl::FailedPreconditionError(
        absl::StrCat(CellName(move), " is already taken by ", x ? "X" : "O"));
  }
  return absl::OkStatus();
}

std::string WhyFinished(const Position& position) {
  switch (position.outcome()) {
    case Outcome::kXWins:
      return "X has won";
    case Outcome::kOWins:
      return "O has won";
    case Outcome::kDraw:
      return "the board is full, a draw";
    case Outcome::kBothWin:
      return "both sides have a line";
    case Outcome::kUnfinished:
      break;
  }
  return "";
}

absl::Status CheckHasResult(const Position& position) {
  if (position.outcome() != Outcome::kBothWin) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "both sides have a line, so the board has no result");
}

Position Game::PositionAfter(size_t count) const {
  assert(count <= moves_.size());
  Position position = start_;
  for (size_t i = 0; i < count; ++i) position = position.After(moves_[i]);
  return position;
}

absl::Status Game::Play(Cell move) {
  absl::Status verdict = CheckMove(position_, move);
  if (verdict.ok()) {
    position_ = position_.After(move);
    moves_.push_back(move);
  }
  return verdict;
}

absl::Status Game::Play(std::string_view move) {
  const absl::StatusOr<Cell> cell = ParseMove(move);
  return cell.ok() ? Play(*cell) : cell.status();
}

bool Game::Undo() {
  if (moves_.empty()) return false;
  moves_.pop_back();
  position_ = PositionAfter(moves_.size());
  return true;
}

std::string IgnoredMoveText(const Game& game, const absl::Status& refusal) {
  std::string text = absl::StrCat(refusal.message(), "; ignored");
  if (!game.position().finished()) {
    absl::StrAppend(&text, ", ",
                    std::string(1, Letter(game.position().mover())),
                    " is still to move");
  }
  return text;
}

}  // namespace qubic
