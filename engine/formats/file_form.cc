#include "engine/formats/file_form.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "engine/formats/annotations.h"
#include "engine/formats/board_builder.h"
#include "engine/formats/characters.h"
#include "engine/formats/move_list.h"
#include "engine/formats/page_link.h"
#include "engine/formats/words.h"
#include "engine/line_decoder.h"
#include "engine/notation.h"

namespace qubic {
namespace {

// Such as "Move 1: 0-2-3", which deserves a message about moves.
bool ResemblesMoves(std::string_view text) {
  const auto digits =
      std::count_if(text.begin(), text.end(), absl::ascii_isdigit);
  return digits >= 3 && (!LooksLikeRow(text) ||
                         (digits > std::count(text.begin(), text.end(), '0') &&
                          digits > std::count(text.begin(), text.end(), '-')));
}

// How many of a line's moves are on the board, counting from 0 or from 1.
int PlausibleMoves(std::string_view text) {
  int count = 0;
  ForEachMove(text, [&](const WrittenMove& move) {
    if (*std::max_element(move.coordinates.begin(), move.coordinates.end()) <=
        kSide)
      ++count;
  });
  return count;
}

// Tells text from binary data.
class NoiseMeter {
 public:
  // `recognized`: this line or an earlier one is part of a board or a game.
  void Add(std::string_view text, bool recognized) {
    recognized_ = recognized;
    if (noise_ == 0 && recognized) began_as_text_ = true;
    while (!text.empty()) {
      const char32_t c = TakeCharacter(text);
      ++characters_;
      if (IsStrayByte(c)) ++strays_;
      if ((c < ' ' && !IsSpace(c) && c != '\x1B') || c == U'\uFFFD') ++noise_;
    }
  }

  // A file that goes bad halfway is damaged text, and gets exact messages.
  // Stray bytes say little, since titles in old encodings have them.
  bool IsText() const {
    if (began_as_text_) return true;
    if (recognized_) return noise_ < 8 || 32 * noise_ < characters_;
    return noise_ == 0 && 2 * strays_ <= characters_;
  }

 private:
  int characters_ = 0;
  int noise_ = 0;  // Characters that no editor writes.
  int strays_ = 0;
  bool recognized_ = false;
  bool began_as_text_ = false;
};

// Counts the lines of each kind.
class Survey {
 public:
  void Add(const TextLine& line) {
    const std::string_view text = WithoutComment(line.text);
    if (FindPageLink(line.text).has_value()) has_link_ = true;
    if (IsBlankLine(text)) return;
    if (++lines_ == 1) {
      notation_first_ = IsStartpos(Trimmed(text)) ||
                        (LooksLikeNotation(text) && !ResemblesMoves(text));
    }
    if (AfterStart(text).has_value()) {
      has_start_ = true;
    } else {
      Classify(text);
    }
    noise_.Add(text, recognized());
  }

  FileForm Form() const {
    if (!noise_.IsText()) return FileForm::kNotText;
    if (has_link_ && !recognized()) return FileForm::kLink;
    if (lines_ == 0) return FileForm::kEmpty;
    // "0000" and "0" are numbers, but also a board's row and its side to move.
    const bool mostly_moves =
        move_lines_ > rows_ && (moves_ > 0 || move_lines_ >= whole_rows_);
    if (has_start_ || mostly_moves) return FileForm::kMoves;
    if (notation_first_) return FileForm::kNotation;
    // With too few rows for any board, a little is enough to suggest a game.
    const bool suggests_game =
        whole_rows_ < kSide &&
        moves_ + near_moves_ > std::max(whole_rows_, rows_ - rows_near_moves_);
    return suggests_game ? FileForm::kMoves : FileForm::kBoard;
  }

  bool has_rows() const { return whole_rows_ > 0; }

 private:
  void Classify(std::string_view text) {
    const int cells = CellsIn(text);
    const bool whole_row =
        cells == kSide || cells == kRowCells || cells >= kCellCount;
    if (whole_row) ++whole_rows_;
    const bool integers = IsIntegers(text);
    const bool well_formed =
        (integers || cells != kRowCells) && !FaultInMoves(text).has_value();
    // A bracket or a result alone says nothing.
    if (well_formed && !integers && PlausibleMoves(text) == 0 &&
        !ResemblesMoves(text)) {
      return;
    }
    if (well_formed && (integers || !whole_row)) moves_ += PlausibleMoves(text);
    if (well_formed || integers) {
      ++move_lines_;
      return;
    }
    // An address such as http://0.0.0.0:80/ has many of a row's characters.
    const bool row =
        LooksLikeRow(text) && text.find("://") == std::string_view::npos;
    const bool near = ResemblesMoves(text);
    if (row) ++rows_;
    if (near) ++near_moves_;
    if (row && near) ++rows_near_moves_;
  }

  bool recognized() const {
    return has_start_ || moves_ + rows_ + whole_rows_ > 0;
  }

  int lines_ = 0;
  int move_lines_ = 0;  // Also any other list of integers.
  int moves_ = 0;       // Plausible ones, and in no board's row.
  int near_moves_ = 0;
  int rows_ = 0;        // Mostly cells.
  int whole_rows_ = 0;  // Exactly a row, in one of the layouts.
  int rows_near_moves_ = 0;
  bool has_link_ = false;
  bool has_start_ = false;
  bool notation_first_ = false;
  NoiseMeter noise_;
};

}  // namespace

FileForm FormOf(std::string_view bytes) {
  Survey survey;
  ForEachNonBlankLine(bytes, [&](const TextLine& line) { survey.Add(line); });
  const FileForm form = survey.Form();
  if (form == FileForm::kMoves || form == FileForm::kNotText) return form;
  // A game's comments may look like anything, but a board has no comments.
  Survey blanked;
  AnnotationFilter annotations;
  bool tagged = false;
  ForEachNonBlankLine(bytes, [&](const TextLine& line) {
    blanked.Add(annotations.Blanked(line, [&](const Tag&) { tagged = true; }));
  });
  const bool game = blanked.Form() == FileForm::kMoves ||
                    (tagged && form != FileForm::kLink && !survey.has_rows());
  return game ? FileForm::kMoves : form;
}

bool IsBlankLine(std::string_view text) {
  while (!text.empty()) {
    const char32_t c = TakeCharacter(text);
    if (!IsSpace(c) && c != ',' && c != ';') return false;
  }
  return true;
}

bool LooksLikeNotation(std::string_view text) {
  const auto slashes = std::count(text.begin(), text.end(), '/');
  return slashes > 0 &&
         IsMostlyCells(text, /*underscores=*/slashes == kSide - 1);
}

bool IsStartpos(std::string_view text) {
  return EqualsIgnoringCase(text, "startpos");
}

std::optional<std::string_view> AfterStart(std::string_view text) {
  if (!EqualsIgnoringCase(TakeWord(text), "start")) return std::nullopt;
  const std::string_view rest = Trimmed(text);
  return rest.empty() ? text.substr(text.size()) : rest;
}

}  // namespace qubic
