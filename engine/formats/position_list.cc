#include "engine/position_list.h"

#include <algorithm>
#include <utility>

#include "engine/formats/board_file.h"
#include "engine/formats/list_row.h"
#include "engine/formats/words.h"
#include "engine/input_file.h"
#include "engine/move_text.h"

namespace qubic {
namespace {

// What `text` says, if it is a header. The first row needs no column named for
// the position; a later one does, and is where two tables are joined.
std::optional<Columns> HeaderIn(std::string_view text, bool is_first) {
  if (HoldsPosition(text)) return std::nullopt;
  const auto fields = Row(text, {}, {.count = 1}).fields;
  Columns columns{std::string(text.substr(fields[0].size(), 1)), fields.size()};
  const auto column_named = [&](const char* name) -> std::optional<size_t> {
    for (size_t i = 0; i < fields.size(); ++i) {
      const auto words = Words(fields[i], IsSeparator);
      if (words.size() == 1 && EqualsIgnoringCase(words[0], name)) return i;
    }
    return std::nullopt;
  };
  for (const char* name : {"position", "fen", "board"}) {
    if (!columns.position) columns.position = column_named(name);
  }
  columns.moves = column_named("moves");
  const bool all_names = std::ranges::all_of(fields, [&](auto field) {
    // A first column, of row numbers, often has no name.
    if (Trimmed(field).empty()) return field.data() == text.data();
    return !LooksLikeMove(field) && !IsMostlyCells(field);
  });
  const bool is_header = columns.position
                             ? all_names || is_first
                             : all_names && is_first && fields.size() > 1;
  return is_header ? std::optional(columns) : std::nullopt;
}

// Gathers lines into rows, and tells headers and comments from entries.
class ListReader {
 public:
  ListReader(std::string source, const ListReading& reading)
      : place_{std::move(source), 0, 1}, reading_(reading) {}

  // An array is read whole, and is often one long line.
  bool IsInArray(std::string_view line) const {
    if (open_ == Open::kArray) return true;
    if (columns_.count > 0 || open_ == Open::kQuotes) return false;
    std::string beginning(line.substr(0, 100));
    std::erase(beginning, ' ');
    return beginning == "[" || beginning == "[]" || beginning.starts_with("[{");
  }

  // Returns whether more is wanted.
  bool Add(const TextLine& line) {
    if (open_ == Open::kNothing) {
      text_.clear();
      place_.line = last_line_ = line.number;
    }
    if (IsInArray(line.text)) open_ = Open::kArray;
    text_.append(line.number - std::exchange(last_line_, line.number), '\n');
    text_ += line.text;
    if (open_ == Open::kArray) return true;
    if (is_first_ && HasZeroByte(WithoutComment(line.text))) {
      Refuse(kNotText);
      wanted_ = false;
    } else if (line.too_long ||
               (open_ == Open::kQuotes && text_.size() > kMaxLineBytes)) {
      Refuse(line.too_long ? "the line is longer than 64 KiB" : kUnendedQuote);
    } else if (open_ == Open::kNothing ||
               std::ranges::count(line.text, '"') % 2 == 1) {
      ReadText();
    }
    return wanted_;
  }

  void Finish() {
    if (open_ == Open::kArray) ReadJson();
    if (open_ == Open::kQuotes) Refuse(kUnendedQuote);
    place_.line = 0;
    if (!any_entry_) reading_.warn({place_, "the list has no position"});
  }

 private:
  enum class Open { kNothing, kQuotes, kArray };
  static constexpr char kUnendedQuote[] =
      "a quote opens a field in this row, and none ends it";

  void Give(const ListEntry& entry) {
    any_entry_ = true;
    is_first_ = false;
    open_ = Open::kNothing;
    if (!wanted_) return;
    const auto oddity = entry.listed.ok()
                            ? UnreachableCounts(entry.listed->position)
                            : std::nullopt;
    if (oddity) reading_.warn({entry.place, *oddity});
    wanted_ = reading_.take(entry);
  }

  void Refuse(const char* cause) { Give({place_, ErrorAt(place_, cause)}); }

  void ReadJson() {
    for (const auto& entry : JsonEntries(text_, place_, reading_)) Give(entry);
  }

  void ReadText() {
    const std::string_view text = Trimmed(text_);
    if (text.starts_with(columns_.count == 0 ? "{" : "{\"")) return ReadJson();
    if (text.starts_with('#') && IsComment(text)) return;
    const Row row(text_, place_, columns_);
    open_ = row.in_quotes ? Open::kQuotes : Open::kNothing;
    if (row.stray_quote) return Refuse(kUnendedQuote);
    // A spreadsheet has empty rows, and may name its delimiter at the top.
    if (row.in_quotes || text.find_first_not_of(",;\t \"") == text.npos ||
        (is_first_ && text.starts_with("sep=")))
      return;
    if (reading_.bare_moves && EqualsIgnoringCase(text, "moves")) return;
    const std::optional<Columns> header = HeaderIn(text_, is_first_);
    // A first line with no such name as "position" may be a row that lacks one,
    // unless a number stands under it.
    if (const auto place = std::exchange(doubtful_header_, std::nullopt);
        place && std::ranges::none_of(row.fields, LooksLikeMove)) {
      reading_.warn({*place, "taken for a header; name a column 'position'"});
    }
    if (!header) return Give({place_, ListedIn(row, columns_, reading_)});
    if (!header->position) doubtful_header_ = place_;
    columns_ = header->count > 1 ? *header : Columns();
    is_first_ = false;
  }

  // A '#' may also begin the first field of a row, or of a header.
  bool IsComment(std::string_view text) const {
    const auto fields = Row(text, {}, {columns_.delimiters, 1}).fields;
    if (fields.size() == 1 ||
        (text.starts_with("# ") && fields.size() != columns_.count))
      return true;
    if (columns_.count > 0 || HeaderIn(text, false)) return false;
    if (HoldsPosition(text.substr(fields[0].size()))) {
      reading_.warn(
          {place_, "skipped as a comment; if it is a row, add a header"});
    }
    return true;
  }

  Place place_;       // Where `text_` begins.
  std::string text_;  // A row, or an array, with all its lines so far.
  int64_t last_line_ = 0;
  Open open_ = Open::kNothing;
  Columns columns_;
  std::optional<Place> doubtful_header_;
  const ListReading& reading_;
  bool is_first_ = true;
  bool any_entry_ = false;
  bool wanted_ = true;
};

}  // namespace

absl::Status ReadList(const std::string& path, const ListReading& reading) {
  ListReader reader(SourceName(path), reading);
  absl::Status read = ForEachLine(
      path, [&](const TextLine& line) { return reader.Add(line); },
      [&](std::string_view line) { return reader.IsInArray(line); });
  if (read.ok()) reader.Finish();
  return read;
}

void ParseList(std::string_view bytes, const std::string& source,
               const ListReading& reading) {
  ListReader reader(source, reading);
  for (const TextLine& line : NonBlankLines(bytes)) {
    if (!reader.Add(line)) break;
  }
  reader.Finish();
}

}  // namespace qubic
