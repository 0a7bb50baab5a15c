#include "engine/position_list.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/diagnostic.h"
#include "engine/formats/board_builder.h"
#include "engine/formats/characters.h"
#include "engine/formats/file_form.h"
#include "engine/formats/move_list.h"
#include "engine/formats/words.h"
#include "engine/game_file.h"
#include "engine/input_file.h"

namespace qubic {
namespace {

constexpr char kSecondPosition[] =
    "a second position; a list has one on each line";

// `text` is a whole line, `rows` and `side` are views into it.
absl::StatusOr<Position> ParseWords(std::string_view text,
                                    std::string_view rows,
                                    std::string_view side, const Place& line,
                                    NearMisses near_misses) {
  // The two words are copied so that any space may part them.
  std::string notation(rows);
  if (!side.empty()) {
    notation.append(ColumnIn(rows, side) - 1 - Characters(rows).size(), ' ');
    notation += side;
  }
  return ParseNotation(notation, line.AtColumn(ColumnIn(text, rows)),
                       near_misses);
}

using ListLine = absl::StatusOr<std::optional<ListedPosition>>;

// The position that begins at words[index].
ListLine ListedAt(std::string_view text,
                  const std::vector<std::string_view>& words, size_t index,
                  const Place& line, NearMisses near_misses) {
  const auto after = [&](size_t count) {
    return index + count < words.size() ? words[index + count] : "";
  };
  if (IsStartpos(words[index])) {
    if (EqualsIgnoringCase(after(1), "moves") || LoneMove(after(1))) {
      return ErrorAt(line.AtColumn(ColumnIn(text, after(1))),
                     "a list holds positions, so no moves may follow startpos");
    }
    return ListedPosition{Position(), std::string(after(1))};
  }
  const absl::StatusOr<Position> position =
      ParseWords(text, words[index], after(1), line, near_misses);
  if (!position.ok()) return position.status();
  return ListedPosition{*position, std::string(after(2))};
}

// `text` up to its comment, with a space for each character that parts or
// quotes the fields of a table.
std::string WithoutDelimiters(std::string_view text) {
  constexpr std::u32string_view kDelimiters =
      U",;|[]\"'\u2018\u2019\u201C\u201D";
  std::string plain;
  for (bool quoted = false; !text.empty() && (quoted || text[0] != '#');) {
    const char* begin = text.data();
    const char32_t c = TakeCharacter(text);
    if (c == '"') quoted = !quoted;
    const bool delimiter = kDelimiters.find(c) != std::u32string_view::npos;
    plain += delimiter ? " " : Between(begin, text.data());
  }
  return plain;
}

bool BeginsPosition(std::string_view word) {
  return IsStartpos(word) ||
         (word.size() >= kCellCount / 2 && LooksLikeNotation(word));
}

// On the first line the columns may have any names. Further down, as where two
// tables are joined, one must be named for the position. Excel may put "sep=;"
// above the header.
bool IsHeader(std::string_view text, const std::vector<std::string_view>& words,
              const Place& line) {
  const bool one_field =
      WithoutComment(text).find_first_of(",;|\t") == std::string_view::npos;
  if (one_field && words.size() > 1) return false;
  const auto is_name = [](std::string_view word) {
    return absl::ascii_isalpha(word[0]) && CellsIn(word) < kSide &&
           !LooksLikeNotation(word);
  };
  if (line.line == 1 && words.size() > 1 &&
      std::all_of(words.begin(), words.end(), is_name)) {
    return true;
  }
  // Not a row such as "7,,board" or "Ann,,no position".
  if (absl::ascii_isdigit(words[0][0])) return false;
  const std::vector<std::string> fields =
      absl::StrSplit(std::string(text), absl::ByAnyChar(",;|\t"));
  return std::any_of(fields.begin(), fields.end(), [](std::string_view field) {
    const std::string plain = WithoutDelimiters(field);
    const std::string_view name = Trimmed(plain);
    return name == "sep=" || EqualsIgnoringCase(name, "position") ||
           EqualsIgnoringCase(name, "fen") || EqualsIgnoringCase(name, "board");
  });
}

// Any column may hold the position, since nothing else looks like one.
ListLine ParseTableRow(std::string_view text, const Place& line,
                       NearMisses near_misses) {
  const std::string plain = WithoutDelimiters(text);
  const std::vector<std::string_view> words = Words(plain);
  const auto first = std::find_if(words.begin(), words.end(), BeginsPosition);
  if (first == words.end()) {
    if (words.empty() || IsHeader(text, words, line)) return std::nullopt;
    const auto partial =
        std::find_if(words.begin(), words.end(), LooksLikeNotation);
    if (partial == words.end() && !LooksLikeRow(plain)) {
      return ErrorAt(line, Quoted(Trimmed(text)) +
                               " has no position: expected 4 rows with '/' "
                               "between them and then the side to move");
    }
    return ListedAt(plain, words,
                    partial == words.end() ? 0 : partial - words.begin(), line,
                    near_misses);
  }
  // Without a side to move, it is the rows that `solve --moves` prints.
  for (auto word = first + 1; word + 1 < words.end(); ++word) {
    if (BeginsPosition(*word) && CellsIn(word[1]) == 1) {
      return ErrorAt(line.AtColumn(ColumnIn(plain, *word)), kSecondPosition);
    }
  }
  return ListedAt(plain, words, first - words.begin(), line, near_misses);
}

// Each string under an object's key "position", still escaped.
std::vector<std::string_view> PositionsInObjects(std::string_view json) {
  std::vector<std::string_view> positions;
  std::string_view key;
  int depth = 0;
  bool is_value = false;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '{' || json[i] == '[') ++depth;
    if (json[i] == '}' || json[i] == ']') --depth;
    if (json[i] == ':' || json[i] == ',' || json[i] == '{')
      is_value = json[i] == ':';
    if (json[i] != '"') continue;
    const size_t begin = ++i;
    while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
    if (depth != 1 || i >= json.size()) continue;
    const std::string_view text = json.substr(begin, i - begin);
    if (is_value && key == "position") positions.push_back(text);
    key = is_value ? "" : text;
  }
  return positions;
}

ListLine ParseJsonLine(std::string_view text, const Place& line,
                       NearMisses near_misses) {
  const std::vector<std::string_view> values = PositionsInObjects(text);
  if (values.size() > 1) {
    return ErrorAt(line.AtColumn(ColumnIn(text, values[1])), kSecondPosition);
  }
  if (values.empty()) {
    return ErrorAt(line,
                   "expected a JSON object on one line, with a string under "
                   "the key \"position\"");
  }
  // Some writers escape each '/'.
  std::string notation(values[0]);
  std::erase(notation, '\\');
  const absl::StatusOr<GameFile> file = ParseStart(
      notation, line.AtColumn(ColumnIn(text, values[0])), near_misses);
  if (!file.ok()) return file.status();
  return ListedPosition{file->game.start(), ""};
}

absl::Status Append(const TextLine& line, const std::string& source,
                    std::vector<ListedPosition>& list) {
  const auto listed = ParseListLine(line, source);
  if (listed.ok() && listed->has_value()) list.push_back(**listed);
  return listed.status();
}

}  // namespace

absl::StatusOr<std::optional<ListedPosition>> ParseListLine(
    const TextLine& line, const std::string& source, NearMisses near_misses) {
  if (line.too_long) {
    return ErrorAt({source, line.number, 1}, "the line is longer than 64 KiB");
  }
  const Place place{source, line.number, 1};
  const std::vector<std::string_view> words = Words(WithoutComment(line.text));
  if (words.empty()) return std::nullopt;
  if (words[0].starts_with('{')) {
    return ParseJsonLine(line.text, place, near_misses);
  }
  ListLine plain = ListedAt(line.text, words, 0, place, near_misses);
  return plain.ok() ? plain : ParseTableRow(line.text, place, near_misses);
}

absl::StatusOr<std::vector<ListedPosition>> ParsePositionList(
    std::string_view bytes, const std::string& source) {
  std::vector<ListedPosition> list;
  for (const TextLine& line : NonBlankLines(bytes)) {
    const absl::Status status = Append(line, source, list);
    if (!status.ok()) return status;
  }
  return list;
}

absl::StatusOr<std::vector<ListedPosition>> ReadPositionList(
    const std::string& path) {
  const std::string source = SourceName(path);
  std::vector<ListedPosition> list;
  absl::Status status;
  const absl::Status read = ForEachLine(path, [&](const TextLine& line) {
    status = Append(line, source, list);
    return status.ok();
  });
  status.Update(read);
  if (!status.ok()) return status;
  return list;
}

}  // namespace qubic
