#include "engine/formats/list_row.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/formats/board_file.h"
#include "engine/formats/tokens.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

using Listed = absl::StatusOr<ListedPosition>;

constexpr char kRemedy[] =
    "put the word 'moves' straight after the position to play it, or a comma "
    "if it is a label";

struct RowWord {
  std::string_view text;
  size_t field;
};

bool IsMovesWord(std::string_view word) {
  return EqualsIgnoringCase(word, "moves") ||
         EqualsIgnoringCase(word, "moves:");
}

// Whether a cell comes before any word that is no part of a move.
bool BeginsWithCell(std::string_view text) {
  const TextLine line{1, std::string(text)};
  std::vector<Token> tokens = Tokenize({&line, 1});
  tokens.erase(std::ranges::find(tokens, Token::kOther, &Token::kind),
               tokens.end());
  return std::ranges::any_of(GroupMoves(tokens), [](const Token& token) {
    return token.kind == Token::kMove &&
           CellOf(token, Numbering::kFromZero).ok();
  });
}

// The first cell among `labels`, as in "move 020", "move=020" or "move 0 2 0".
std::optional<std::string_view> CellAmong(std::string_view labels) {
  const std::vector<std::string_view> words = Words(labels, [](char32_t c) {
    return IsSeparator(c) || c == '=' || c == ':';
  });
  for (size_t i = 0; i < words.size(); ++i) {
    if (!HasAnyOf(words[i].substr(0, 1), "0123")) continue;
    const auto word = words[i].substr(0, words[i].find_first_of(".!?"));
    const auto three =
        Spanning(words[i], words[std::min(i + 2, words.size() - 1)]);
    if (ParseMove(word).ok() || ParseMove(three).ok()) return word;
  }
  return std::nullopt;
}

// A puzzle has a theme, a difficulty up to 10, and two words of cells.
bool AreLabelsOfPuzzle(std::string_view labels) {
  const std::vector<std::string_view> words = Words(labels);
  return words.size() == 4 && words[1].size() <= 2 && HasDigit(words[1]) &&
         words[2].size() >= 3;
}

Listed AfterMoves(const Position& start, std::string_view moves,
                  const Row& row) {
  const Place place = row.PlaceOf(moves);
  const TextLine line{place.line, std::string(moves)};
  const auto file =
      ReadGame(GroupMoves(Tokenize({&line, 1})), place, {}, start);
  if (!file.ok()) return file.status();
  return ListedPosition{file->game.position(), ""};
}

// `words` begin with the position.
Listed ListedFrom(std::span<const RowWord> words, const Row& row,
                  bool has_header, const ListReading& reading) {
  const size_t length = IsStartpos(words[0].text) || words.size() == 1 ? 1 : 2;
  const RowWord& last = words[length - 1];
  // The two words are copied, so that any gap may part them.
  std::string notation(words[0].text);
  if (length == 2) notation.append(" ").append(last.text);
  const auto start =
      ParseStart(notation, row.PlaceOf(words[0].text), reading.near_misses);
  if (!start.ok()) return start.status();
  if (words.size() == length) return ListedPosition{start->game.start(), ""};
  const RowWord& next = words[length];
  // Commas may also part moves, so only a header or quotes end them early.
  const std::string_view field = Trimmed(row.fields[last.field]);
  const bool in_field = next.field == last.field;
  const bool fenced = has_header || (in_field && field.ends_with('"'));
  const auto text_after = [&](std::string_view word) {
    return Spanning(word.substr(word.size()),
                    fenced ? field : row.fields.back());
  };
  if (IsMovesWord(next.text) && (in_field || !fenced)) {
    return AfterMoves(start->game.start(), text_after(next.text), row);
  }
  if (in_field &&
      (ParseMove(next.text).ok() || BeginsWithCell(text_after(last.text)))) {
    return ErrorAt(row.PlaceOf(next.text),
                   absl::StrCat("a cell follows the position; ", kRemedy));
  }
  const std::string_view labels = WithoutComment(text_after(last.text));
  if (const auto cell = CellAmong(labels)) {
    // Other fields are labels, unless they begin much as moves would.
    const bool is_label =
        cell->data() > &field.back() || AreLabelsOfPuzzle(labels);
    if (!is_label || EqualsIgnoringCase(next.text.substr(0, 3), "mov")) {
      reading.warn({row.PlaceOf(*cell),
                    absl::StrCat("this cell is not played; ", kRemedy)});
    }
  }
  return ListedPosition{start->game.start(), std::string(next.text)};
}

Listed ListedWithoutPosition(const Row& row, const Columns& columns,
                             bool bare_moves) {
  std::string_view text = Trimmed(row.text);
  if (bare_moves && columns.count == 0 && HasDigit(text)) {
    if (auto rest = text; IsMovesWord(TakeWord(rest))) text = rest;
    return AfterMoves(Position(), text, row);
  }
  std::string cause = Quoted(text) + " has no position";
  if (columns.position)
    cause += absl::StrCat(" in column ", *columns.position + 1);
  return ErrorAt(
      row.place,
      cause +
          ": expected 4 rows with '/' between them and then the side to move");
}

}  // namespace

Row::Row(std::string_view lines, Place where, const Columns& columns)
    : text(lines), place(std::move(where)) {
  fields.push_back(text.substr(0, 0));
  bool may_open = true;  // At a field's beginning, or for a doubled quote.
  bool spans_lines = false;
  for (const char& c : text) {
    if (!in_quotes && c == '#' && columns.count == 0) break;
    if (!in_quotes && columns.delimiters.find(c) != std::string::npos) {
      fields.emplace_back(&c + 1, 0);
      may_open = true;
      spans_lines = false;
      continue;
    }
    fields.back() = Between(fields.back().data(), &c + 1);
    spans_lines |= c == '\n';
    if (c == '"' && may_open) in_quotes = !in_quotes;
    may_open &= in_quotes || c == '"' || c == ' ';
    stray_quote |= spans_lines && !may_open;
  }
}

Place Row::PlaceOf(std::string_view part) const {
  const std::string_view before = Between(text.data(), part.data());
  return {
      place.source, place.line + std::ranges::count(before, '\n'),
      place.column - 1 + ColumnIn(text.substr(before.rfind('\n') + 1), part)};
}

bool HoldsPosition(std::string_view text) {
  return std::ranges::any_of(Words(text, IsSeparator), [](auto word) {
    return IsStartpos(word) || (word.size() >= 32 && LooksLikeNotation(word));
  });
}

Listed ListedIn(const Row& row, const Columns& columns,
                const ListReading& reading) {
  // The other columns that a header names hold labels, whatever those are like.
  const bool has_header = columns.position && row.fields.size() > 1;
  std::vector<RowWord> words;
  for (size_t i = 0; i < row.fields.size(); ++i) {
    for (const auto word : Words(WithoutComment(row.fields[i]), IsSeparator))
      words.push_back({word, i});
  }
  std::optional<size_t> found;
  for (size_t i = 0; i < words.size(); ++i) {
    const auto& [text, field] = words[i];
    const bool in_column = !has_header || field == columns.position;
    if ((!in_column && field < columns.count) || !HoldsPosition(text)) continue;
    // Without a side to move, it is the rows that `solve --moves` prints.
    if (found && (IsStartpos(text) ||
                  (i + 1 < words.size() && IsSide(words[i + 1].text)))) {
      return ErrorAt(row.PlaceOf(text), kSecondPosition);
    }
    if (!found && in_column) found = i;
  }
  if (!found) return ListedWithoutPosition(row, columns, reading.bare_moves);
  const RowWord& first = words[*found];
  const auto before =
      Between(row.fields[first.field].data(), first.text.data());
  if (BeginsWithCell(before) || CellAmong(before)) {
    reading.warn({row.place, "a cell before the position is not played"});
  }
  const Listed listed =
      ListedFrom(std::span<const RowWord>(words).subspan(*found), row,
                 has_header, reading);
  if (!columns.moves || *columns.moves >= row.fields.size()) return listed;
  const std::string_view moves = row.fields[*columns.moves];
  return BesideMoves(listed, Position(), std::string(moves),
                     row.PlaceOf(moves));
}

Listed BesideMoves(const Listed& listed, const Position& start,
                   const std::string& moves, const Place& place) {
  const bool is_list = moves.starts_with('[') && LooksLikeMove(moves);
  if (!listed.ok() || !(is_list || BeginsWithCell(moves))) return listed;
  const auto file = ParseGameFile(ToGameFile(Game(start)) + moves, "");
  if (file.ok() && file->game.position() == listed->position) return listed;
  return ErrorAt(
      place,
      "the moves under \"moves\" are not played; to play them, write "
      "\"startpos moves 000\" as the position, or else rename it");
}

}  // namespace qubic
