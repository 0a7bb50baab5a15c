#include "engine/game_file.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/drawing.h"
#include "engine/input_file.h"
#include "engine/text.h"

namespace qubic {
namespace {

// What follows the word `start`, if the line begins with it.
std::optional<std::string_view> AfterStart(std::string_view text) {
  const std::vector<std::string_view> words = Words(text);
  if (words.empty() || !EqualsIgnoringCase(words[0], "start")) {
    return std::nullopt;
  }
  return std::string_view(words.size() > 1 ? words[1].begin() : text.end(),
                          text.end());
}

// Also the empty row of a spreadsheet.
bool IsBlank(std::string_view text) {
  const std::u32string characters = Characters(text);
  return std::all_of(characters.begin(), characters.end(), [](char32_t c) {
    return IsSpace(c) || c == ',' || c == ';';
  });
}

bool LooksLikeNotation(std::string_view text) {
  return text.find('/') != std::string_view::npos && LooksLikeRow(text);
}

absl::StatusOr<GameFile> GameFrom(const absl::StatusOr<Position>& start,
                                  const Place& place) {
  if (!start.ok()) return start.status();
  GameFile file{Game(*start), {}};
  if (std::optional<std::string> cause = UnreachableCounts(*start)) {
    file.warnings.push_back({place, *std::move(cause)});
  }
  return file;
}

class Reader {
 public:
  Reader(std::string_view bytes, std::string source, NearMisses near_misses)
      : lines_(NonBlankLines(bytes)),
        source_(std::move(source)),
        near_misses_(near_misses) {}

  absl::StatusOr<GameFile> Read() && {
    int moves = 0;
    int rows = 0;
    bool has_start = false;
    std::vector<const TextLine*> content;
    for (const TextLine& line : lines_) {
      const std::string_view text = WithoutComment(line.text);
      if (IsBlank(text)) continue;
      content.push_back(&line);
      if (AfterStart(text).has_value()) {
        has_start = true;
      } else if (LooksLikeMove(text)) {
        ++moves;
      } else if (LooksLikeRow(text)) {
        ++rows;
      }
    }
    absl::Status status;
    if (content.empty()) {
      status = ErrorAt({source_, 1, 1}, "no board, start line or move found");
    } else if (has_start || moves > rows) {
      status = ReadGame(content);
    } else if (LooksLikeNotation(WithoutComment(content[0]->text))) {
      status = ReadNotation(content);
    } else {
      status = Start(GameFrom(ParseBoard(lines_, source_, near_misses_),
                              {source_, lines_.back().number, 1}));
    }
    if (!status.ok()) return status;
    return std::move(file_);
  }

 private:
  Place PlaceOf(const TextLine& line, std::string_view part) const {
    return {source_, line.number, ColumnIn(line.text, part)};
  }

  Place PlaceOf(const TextLine& line) const {
    return PlaceOf(line, Words(line.text).front());
  }

  absl::Status Start(const absl::StatusOr<GameFile>& start) {
    if (!start.ok()) return start.status();
    file_.game = start->game;
    file_.warnings.insert(file_.warnings.end(), start->warnings.begin(),
                          start->warnings.end());
    started_ = true;
    return absl::OkStatus();
  }

  absl::Status StartAt(const TextLine& line, std::string_view notation) {
    return Start(ParseStart(notation, PlaceOf(line, notation), near_misses_));
  }

  absl::Status ReadNotation(const std::vector<const TextLine*>& content) {
    absl::Status status =
        StartAt(*content[0], WithoutComment(content[0]->text));
    if (!status.ok() || content.size() == 1) return status;
    return ErrorAt(PlaceOf(*content[1]),
                   "expected nothing after the position; to add moves, begin "
                   "the file with 'start'");
  }

  absl::Status ReadGame(const std::vector<const TextLine*>& content) {
    std::optional<Warning> first_refusal;
    for (size_t i = 0; i < content.size(); ++i) {
      const TextLine* line = content[i];
      const std::string_view text = WithoutComment(line->text);
      if (std::optional<std::string_view> notation = AfterStart(text)) {
        if (started_ || !file_.game.moves().empty()) {
          return ErrorAt(PlaceOf(*line),
                         "a game has one 'start' line, before its first move");
        }
        if (notation->empty() && i + 1 < content.size() &&
            LooksLikeNotation(content[i + 1]->text)) {
          line = content[++i];
          notation = WithoutComment(line->text);
        }
        if (absl::Status status = StartAt(*line, *notation); !status.ok()) {
          return status;
        }
      } else if (const absl::Status move = file_.game.Play(text); !move.ok()) {
        std::string cause = IgnoredMoveText(file_.game, move);
        if (LooksLikeNotation(text)) {
          cause += " (to begin at a position, put 'start' before it)";
        }
        file_.warnings.push_back({PlaceOf(*line), std::move(cause)});
        if (!first_refusal.has_value()) {
          first_refusal = {PlaceOf(*line), std::string(move.message())};
        }
      }
    }
    if (!started_ && file_.game.moves().empty() && first_refusal.has_value()) {
      return ErrorAt(first_refusal->place,
                     "no move was accepted; " + first_refusal->cause);
    }
    return absl::OkStatus();
  }

  std::vector<TextLine> lines_;
  std::string source_;
  NearMisses near_misses_;
  GameFile file_;
  bool started_ = false;
};

}  // namespace

absl::StatusOr<GameFile> ParseGameFile(std::string_view bytes,
                                       const std::string& source,
                                       NearMisses near_misses) {
  if (bytes.size() > kMaxGameFileBytes) {
    return ErrorAt({source}, "larger than 1 MiB, so not a board or a game");
  }
  return Reader(bytes, source, near_misses).Read();
}

absl::StatusOr<GameFile> ReadGameFile(const std::string& path,
                                      NearMisses near_misses) {
  const absl::StatusOr<std::string> bytes =
      ReadFile(path, kMaxGameFileBytes + 1);
  if (!bytes.ok()) return bytes.status();
  return ParseGameFile(*bytes, SourceName(path), near_misses);
}

absl::StatusOr<GameFile> ParseStart(std::string_view notation,
                                    const Place& place,
                                    NearMisses near_misses) {
  const std::string_view text = Trimmed(notation);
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
