// The entries of a list in JSON, with their places.
#include <utf8.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "engine/formats/list_row.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

using nlohmann::json;

std::string TextUnder(const json& object, const char* key) {
  if (!object.contains(key)) return "";
  return object[key].is_string() ? object[key].get<std::string>()
                                 : object[key].dump();
}

absl::StatusOr<ListedPosition> ListedInJson(const json& object,
                                            const Place& place,
                                            const ListReading& reading) {
  const std::string text = object.is_string() ? object.get<std::string>()
                                              : TextUnder(object, "position");
  if (text.empty()) return ErrorAt(place, "expected the key \"position\"");
  const Columns one_field{"", 1};
  return BesideMoves(
      ListedIn(Row(text, place, one_field), one_field, reading),
      ParseNotation(TextUnder(object, "start")).value_or(Position()),
      TextUnder(object, "moves"), place);
}

}  // namespace

std::vector<ListEntry> JsonEntries(std::string_view text, Place place,
                                   const ListReading& reading) {
  // A label in another encoding is no reason to refuse the position.
  std::string valid;
  utf8::unchecked::replace_invalid(text.begin(), text.end(),
                                   std::back_inserter(valid), '?');
  // The parser tells no places, but a stream tells how far it has been read.
  std::istringstream stream(valid);
  std::string_view rest = valid;
  const auto advance = [&](size_t short_by) {
    const size_t read =
        stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    while (valid.size() - rest.size() + short_by < read) {
      const bool ends_line = TakeCharacter(rest) == '\n';
      place.line += ends_line ? 1 : 0;
      place.column = ends_line ? 1 : place.column + 1;
    }
  };
  using Event = json::parse_event_t;
  const int entry_depth = text[text.find_first_of("[{")] == '[' ? 1 : 0;
  std::vector<ListEntry> entries;
  int positions = 0;
  bool at_position = false;
  std::string_view after = "?";  // What follows the outermost value.
  const auto visit = [&](int depth, Event event, const json& value) {
    const bool ends = event == Event::object_end || event == Event::array_end ||
                      event == Event::value;
    if (at_position && value.is_string())
      advance(value.get<std::string>().size() + 1);
    at_position =
        event == Event::key && depth == entry_depth + 1 && value == "position";
    positions += at_position ? 1 : 0;
    if (ends && depth == 0)
      after = std::string_view(valid).substr(stream.tellg());
    // What lies deep is only ever a label, and could exhaust the stack.
    if (depth != entry_depth || !ends) return depth < 8;
    if (positions == 0) advance(1);
    entries.push_back({place, std::exchange(positions, 0) > 1
                                  ? ErrorAt(place, kSecondPosition)
                                  : ListedInJson(value, place, reading)});
    return false;
  };
  json::parse(stream, visit, /*allow_exceptions=*/false).clear();
  if (Trimmed(after).empty() || (entry_depth == 0 && Trimmed(after)[0] == '#'))
    return entries;
  // Unlike parse, accept reads no further than the fault.
  const bool cut_short = !json::accept(stream.seekg(0)) && stream.eof();
  const std::string how = cut_short ? "ends too soon" : "goes wrong here";
  advance(1);
  return {{place, ErrorAt(place, "this is not JSON: it " + how)}};
}

}  // namespace qubic
