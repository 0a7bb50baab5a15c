#include "engine/formats/board_file.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/drawing.h"
#include "engine/formats/board_builder.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

constexpr int kLayerRows = kSide * kSide;
// Far more than any layout has.
constexpr size_t kMostBoardLines = 1000;

bool IsTitle(const TextLine& line, bool underscores) {
  const std::u32string text = Characters(line.text);
  return line.text.starts_with('#') ||
         (!IsMostlyCells(line.text, underscores) &&
          std::any_of(text.begin(), text.end(), [&](char32_t c) {
            return MeaningOnBoard(c) == 0 || (c == '_' && !underscores);
          }));
}

bool IsSide(std::string_view text) {
  return CellsIn(text) == 1 &&
         MeaningOnBoard(Characters(Trimmed(text))[0]) != '-';
}

Player MoverByCounts(const Position& position) {
  return Count(position.marks(Player::kX)) > Count(position.marks(Player::kO))
             ? Player::kO
             : Player::kX;
}

Position WithMover(const Position& position, Player mover) {
  return position.mover() == mover ? position : position.AfterPass();
}

// The position, if `text` is the sentence that `replay` puts under its cube.
std::optional<Position> DescribedBy(std::string_view text,
                                    const Position& marks) {
  const Position likely = WithMover(marks, MoverByCounts(marks));
  for (const Position& position : {likely, likely.AfterPass()}) {
    if (Trimmed(text) == ResultSentence(position)) return position;
  }
  return std::nullopt;
}

}  // namespace

void BoardFileReader::Add(const TextLine& line) {
  end_.line = line.number;
  if (lenient() && Trimmed(line.text).empty()) return;
  if (lines_.empty() && IsTitle(line, /*underscores=*/true)) {
    if (!first_title_.has_value()) first_title_ = line;
  } else if (lines_.size() < kMostBoardLines) {
    lines_.push_back(line);
  }
}

absl::StatusOr<BoardFile> BoardFileReader::Finish() {
  if (first_title_.has_value() && !lenient()) {
    const std::u32string text = Characters(first_title_->text);
    const auto illegal =
        std::find_if_not(text.begin(), text.end(), IsLegalOnBoard);
    return ErrorAt(
        PlaceOf(*first_title_)
            .AtColumn(1 + static_cast<int>(illegal - text.begin())),
        absl::StrCat(DescribeCharacter(*illegal),
                     " is not allowed; is this a title line? A board begins "
                     "with its first row",
                     LenientOffer(near_misses_, "skips a title")));
  }
  if (lenient()) DropUnderscoredTitles();
  const auto short_rows = std::count_if(
      lines_.begin(), lines_.end(),
      [](const TextLine& line) { return CellsIn(line.text) == kSide; });
  if (2 * short_rows > std::ssize(lines_)) return ReadLayers();
  if (!lines_.empty() && lines_.size() <= 2 &&
      CellsIn(lines_[0].text) > 3 * kRowCells) {
    return ReadOneLine();
  }
  return ReadRows(kSide);
}

// Above a whole board that has no '_', a line of them underlines a title.
void BoardFileReader::DropUnderscoredTitles() {
  const auto board =
      std::find_if(lines_.begin(), lines_.end(), [](const TextLine& line) {
        return !IsTitle(line, /*underscores=*/false);
      });
  if (lines_.end() - board == kSide + 1 && CellsIn(board->text) == kRowCells) {
    lines_.erase(lines_.begin(), board);
  }
}

absl::StatusOr<BoardFile> BoardFileReader::ReadLayers() {
  const auto rows = std::count_if(
      lines_.begin(), lines_.end(),
      [](const TextLine& line) { return CellsIn(line.text) > 1; });
  // Where other lines make up the number, the first of them gets the blame.
  const auto room =
      std::ssize(lines_) - (CellsIn(lines_.back().text) > 1 ? 0 : 1);
  if (rows > kLayerRows || room < kLayerRows) {
    return ErrorAt(
        end_, absl::StrCat("expected 16 rows of 4 cells, layer 0 first, found ",
                           rows));
  }
  if (!lenient()) return RefuseLayout("16 lines of 4 cells");
  return ReadRows(kLayerRows);
}

absl::StatusOr<BoardFile> BoardFileReader::ReadOneLine() {
  const std::string& text = lines_[0].text;
  std::string_view rest = Trimmed(text);
  const std::string_view first_word = TakeWord(rest);
  std::string_view last_word = first_word;
  while (!rest.empty()) last_word = TakeWord(rest);
  int cells = CellsIn(text);
  // Where each cell is a word, only their number tells the side to move.
  const bool has_side =
      IsSide(last_word) && (cells > kCellCount || CellsIn(first_word) > 1);
  if (has_side) --cells;
  if (cells != kCellCount) {
    return ErrorAt(
        PlaceOf(lines_[0]),
        absl::StrCat("expected 4 rows of 16 cells, or one line of 64, found ",
                     cells, " cells"));
  }
  if (!lenient()) return RefuseLayout("one line of 64 cells");
  if (has_side) {
    const TextLine side{lines_[0].number, std::string(last_word)};
    lines_[0].text.resize(last_word.data() - text.data());
    lines_.insert(lines_.begin() + 1, side);
  }
  return ReadRows(1);
}

absl::Status BoardFileReader::RefuseLayout(const char* layout) const {
  return ErrorAt(
      PlaceOf(lines_[0]),
      absl::StrCat("this board is ", layout,
                   ", not 4 rows of 16 and the side to move",
                   LenientOffer(near_misses_, "reads it, layer 0 first")));
}

absl::StatusOr<BoardFile> BoardFileReader::ReadRows(int row_count) const {
  BoardBuilder board(near_misses_, row_count);
  for (const TextLine& line : lines_) {
    const bool last = &line == &lines_.back();
    const std::u32string text = Characters(line.text);
    if (board.complete()) {
      const size_t first = text.find_first_not_of(' ');
      return ErrorAt(PlaceOf(line).AtColumn(1 + static_cast<int>(first)),
                     DescribeCharacter(text[first]) +
                         " comes after the side to move, which ends a board");
    }
    if (last && board.rows() < row_count && IsSide(line.text)) {
      return ErrorAt(PlaceOf(line),
                     absl::StrCat("expected ", row_count, " rows, found ",
                                  board.rows(), " before the side to move"));
    }
    if (last && board.rows() == kLayerRows) {
      if (const auto position = DescribedBy(line.text, board.position())) {
        return BoardFile{*position, end_};
      }
    }
    if (const absl::Status added = board.Add(text, PlaceOf(line));
        !added.ok()) {
      return added;
    }
  }
  const Position position = board.position();
  if (board.complete()) return BoardFile{position, end_};
  const Place after{source_, end_.line + 1, 1};
  if (board.rows() < row_count) {
    return ErrorAt(after, absl::StrCat("expected ", row_count, " rows, found ",
                                       board.rows()));
  }
  if (needs_side_ && !lenient()) {
    return ErrorAt(after,
                   "the side to move is missing: the fifth line is 'X' or 'O'" +
                       LenientOffer(near_misses_, "takes it from the counts"));
  }
  return BoardFile{WithMover(position, MoverByCounts(position)), end_, true};
}

}  // namespace qubic
