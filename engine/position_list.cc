#include "engine/position_list.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnostic.h"
#include "engine/input_file.h"

namespace qubic {
namespace {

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
  const std::vector<std::string_view> words = Words(WithoutComment(line.text));
  if (words.empty()) return std::nullopt;
  // The two words are copied so that any space may part them.
  std::string notation(words[0]);
  if (words.size() > 1) {
    notation.append(
        ColumnIn(words[0], words[1]) - 1 - Characters(words[0]).size(), ' ');
    notation += words[1];
  }
  const absl::StatusOr<Position> position = ParseNotation(
      notation, {source, line.number, ColumnIn(line.text, words[0])},
      near_misses);
  if (!position.ok()) return position.status();
  return ListedPosition{*position,
                        std::string(words.size() > 2 ? words[2] : "")};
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
