#include "engine/formats/annotations.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "engine/formats/characters.h"
#include "engine/formats/file_form.h"
#include "engine/formats/move_list.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

void SkipSpaces(std::string_view& text) {
  for (std::string_view rest = text;
       !rest.empty() && IsSpace(TakeCharacter(rest));) {
    text = rest;
  }
}

bool IsQuotationMark(char32_t c) {
  return c == '"' || (c >= U'\u201C' && c <= U'\u201E');
}

// Removes the tag with which `text` begins, if it does.
std::optional<Tag> TakeTag(std::string_view& text) {
  std::string_view rest = text;
  SkipSpaces(rest);
  if (!rest.starts_with('[')) return std::nullopt;
  rest.remove_prefix(1);
  SkipSpaces(rest);
  Tag tag;
  tag.name = rest.substr(0, std::find_if(rest.begin(), rest.end(), [](char c) {
                              return !absl::ascii_isalnum(c) && c != '_';
                            }) - rest.begin());
  if (tag.name.empty() || !absl::ascii_isalpha(tag.name[0]))
    return std::nullopt;
  rest.remove_prefix(tag.name.size());
  SkipSpaces(rest);
  if (rest.empty() || !IsQuotationMark(TakeCharacter(rest)))
    return std::nullopt;
  for (const char* begin = rest.data(); !rest.empty();) {
    tag.value = Between(begin, rest.data());
    const char32_t c = TakeCharacter(rest);
    if (c == '\\' && !rest.empty()) TakeCharacter(rest);
    if (!IsQuotationMark(c)) continue;
    SkipSpaces(rest);
    if (!rest.starts_with(']')) continue;
    // [X "303"] is a move.
    if (!FaultInMoves(Between(text.data(), rest.data())).has_value()) break;
    text = rest.substr(1);
    return tag;
  }
  return std::nullopt;
}

// Whether `text` begins with a cell such as "{3, 0, 3}".
bool BeginsWithBracedCell(std::string_view text) {
  constexpr size_t kLongestCell = 32;
  const size_t end = text.substr(0, kLongestCell).find_first_of("{}", 1);
  if (end == std::string_view::npos || text[end] != '}') return false;
  text = text.substr(0, end);
  return std::count(text.begin(), text.end(), ',') >= 2 &&
         LoneMove(text).has_value();
}

}  // namespace

bool Tag::IsStart() const {
  return EqualsIgnoringCase(name, "FEN") && LooksLikeNotation(value);
}

TextLine AnnotationFilter::Blanked(
    const TextLine& line, const std::function<void(const Tag&)>& visit) {
  TextLine blanked{line.number, "", line.too_long};
  std::string_view rest = line.text;
  while (depth_ == 0) {
    const std::optional<Tag> tag = TakeTag(rest);
    if (!tag.has_value()) break;
    visit(*tag);
  }
  int column = ColumnIn(line.text, rest);
  blanked.text.assign(column - 1, ' ');
  for (; comments_ && !rest.empty() && (depth_ > 0 || rest[0] != '#');
       ++column) {
    const std::string_view here = rest;
    const char32_t c = TakeCharacter(rest);
    if (c == '{' && (depth_ > 0 || !BeginsWithBracedCell(here))) {
      if (depth_++ == 0) opened_ = {"", line.number, column};
    }
    blanked.text += depth_ > 0 ? " " : Between(here.data(), rest.data());
    if (c == '}' && depth_ > 0) --depth_;
  }
  blanked.text += rest;
  return blanked;
}

std::optional<Place> AnnotationFilter::open_comment() const {
  return depth_ > 0 ? std::optional(opened_) : std::nullopt;
}

}  // namespace qubic
