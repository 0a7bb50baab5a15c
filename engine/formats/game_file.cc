#include "engine/game_file.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/drawing.h"
#include "engine/formats/board_file.h"
#include "engine/formats/file_form.h"
#include "engine/formats/game_reader.h"
#include "engine/formats/words.h"
#include "engine/input_file.h"
#include "engine/line_decoder.h"

namespace qubic {
namespace {

absl::StatusOr<GameFile> GameFrom(const absl::StatusOr<Position>& start,
                                  const Place& place) {
  if (!start.ok()) return start.status();
  GameFile file{Game(*start), {}};
  if (std::optional<std::string> cause = UnreachableCounts(*start)) {
    file.warnings.push_back({place, *std::move(cause)});
  }
  return file;
}

absl::StatusOr<GameFile> ReadAsBoard(std::string_view bytes,
                                     const std::string& source,
                                     NearMisses near_misses) {
  BoardFileReader reader(source, near_misses);
  ForEachNonBlankLine(bytes, [&](const TextLine& line) { reader.Add(line); });
  const absl::StatusOr<BoardFile> board = reader.Finish();
  if (!board.ok()) return board.status();
  absl::StatusOr<GameFile> file = GameFrom(board->position, board->end);
  if (board->mover_guessed) {
    file->warnings.insert(
        file->warnings.begin(),
        {board->end,
         std::string("the side to move is not given; by the counts it is ") +
             Letter(board->position.mover())});
  }
  return file;
}

absl::StatusOr<GameFile> ReadAsNotation(std::string_view bytes,
                                        const std::string& source,
                                        NearMisses near_misses) {
  absl::StatusOr<GameFile> file = GameFile();
  bool first = true;
  ForEachNonBlankLine(bytes, [&](const TextLine& line) {
    const std::string_view text = Trimmed(WithoutComment(line.text));
    if (!file.ok() || IsBlankLine(text)) return;
    const Place place{source, line.number, ColumnIn(line.text, text)};
    if (std::exchange(first, false)) {
      file = ParseStart(text, place, near_misses);
    } else if (LooksLikeNotation(text)) {
      file = ErrorAt(place,
                     "expected nothing after the position; for a list of "
                     "positions, use 'qubic solve'");
    } else {
      file = ErrorAt(place,
                     "expected nothing after the position; to add moves, begin "
                     "the file with 'start'");
    }
  });
  return file;
}

absl::StatusOr<GameFile> ReadAsGame(std::string_view bytes,
                                    const std::string& source,
                                    NearMisses near_misses, Numbering numbering,
                                    FileForm form, bool may_be_empty) {
  const auto read = [&](Brackets brackets) {
    GameReader reader(source, near_misses, numbering, brackets,
                      form == FileForm::kLink);
    ForEachNonBlankLine(bytes, [&](const TextLine& line) { reader.Add(line); });
    return reader;
  };
  // Brackets set moves apart only if there are others outside them.
  GameReader reader = read(Brackets::kCommentsAndSideLines);
  if (!reader.has_main_line()) {
    reader = read(Brackets::kComments);
  } else if (!reader.has_bare_move()) {
    // Its writer puts moves in parentheses, as in "1. (0 0 0) (1 1 1)".
    reader = read(Brackets::kEnclosedCells);
    const std::optional<Place> open = reader.open_side_line();
    if (open || reader.begins_in_side_line())
      reader = read(Brackets::kComments);
    if (open)
      reader.AddWarning(
          {*open, "this '(' has no ')', so the moves after it are played"});
  }
  if (!reader.has_main_line()) {
    GameReader plain = read(Brackets::kPunctuation);
    if (plain.has_main_line() || !reader.started()) reader = std::move(plain);
  }
  return reader.Finish(may_be_empty);
}

}  // namespace

std::string MoreWarningsText(size_t count) {
  return absl::StrCat("and ", count,
                      count == 1 ? " more warning" : " more warnings");
}

absl::StatusOr<GameFile> ParseGameFile(std::string_view bytes,
                                       const std::string& source,
                                       NearMisses near_misses,
                                       Numbering numbering) {
  if (bytes.size() > kMaxGameFileBytes) {
    return ErrorAt({source}, "larger than 1 MiB, so not a board or a game");
  }
  const FileForm form = FormOf(bytes);
  switch (form) {
    case FileForm::kEmpty:
      return ErrorAt({source, 1, 1}, "no board, start line or move found");
    case FileForm::kNotText:
      return ErrorAt({source},
                     "not text but binary data, such as a picture or an "
                     "archive; save the board or game as plain text");
    case FileForm::kBoard:
      return ReadAsBoard(bytes, source, near_misses);
    case FileForm::kNotation:
      return ReadAsNotation(bytes, source, near_misses);
    case FileForm::kMoves:
    case FileForm::kLink:
      break;
  }
  return ReadAsGame(bytes, source, near_misses, numbering, form,
                    /*may_be_empty=*/false);
}

absl::StatusOr<GameFile> ParseMoves(std::string_view text,
                                    const std::string& source,
                                    NearMisses near_misses,
                                    Numbering numbering) {
  return ReadAsGame(text, source, near_misses, numbering, FormOf(text),
                    /*may_be_empty=*/true);
}

absl::StatusOr<GameFile> ReadGameFile(const std::string& path,
                                      NearMisses near_misses,
                                      Numbering numbering) {
  const absl::StatusOr<std::string> bytes =
      ReadFile(path, kMaxGameFileBytes + 1);
  if (!bytes.ok()) return bytes.status();
  return ParseGameFile(*bytes, SourceName(path), near_misses, numbering);
}

absl::StatusOr<GameFile> ParseStart(std::string_view notation,
                                    const Place& place,
                                    NearMisses near_misses) {
  const std::string_view text = Trimmed(notation);
  if (IsStartpos(text)) return GameFile();
  const Place start =
      place.AtColumn(place.column + ColumnIn(notation, text) - 1);
  return GameFrom(ParseNotation(text, start, near_misses), start);
}

std::string ToGameFile(const Game& game) {
  std::string text;
  // With neither a start line nor a move, the file could not be read back.
  if (game.start() != Position() || game.moves().empty()) {
    absl::StrAppend(&text, "start ", ToNotation(game.start()), "\n");
  }
  for (const Cell move : game.moves()) {
    absl::StrAppend(&text, SpacedCellName(move), "\n");
  }
  return text;
}

std::string ToBoardFile(const Position& position) {
  return DrawRows(position) + Letter(position.mover()) + '\n';
}

}  // namespace qubic
