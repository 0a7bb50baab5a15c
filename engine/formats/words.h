// The parts of a line: its words, its comment, and their columns.
#pragma once

#include <string_view>
#include <vector>

#include "engine/formats/characters.h"

namespace qubic {

inline constexpr std::string_view kDigits = "0123456789";

// Emscripten's string_view has no such constructor.
inline std::string_view Between(const char* begin, const char* end) {
  return {begin, static_cast<size_t>(end - begin)};
}

// From the beginning of one view to the end of a later one in the same text.
inline std::string_view Spanning(std::string_view first,
                                 std::string_view last) {
  return Between(first.data(), last.data() + last.size());
}

inline bool HasAnyOf(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

inline bool HasDigit(std::string_view text) { return HasAnyOf(text, kDigits); }

// The integer that `word` is, or else -1.
int ValueOf(std::string_view word);

template <unsigned kCharacter>
bool Is(char32_t c) {
  return c == kCharacter;
}

// `text` up to its first '#'.
std::string_view WithoutComment(std::string_view text);

// Removes the characters at the beginning of `text` that are `wanted`.
template <typename Predicate>
std::string_view TakeWhile(std::string_view& text, Predicate wanted) {
  const char* begin = text.data();
  for (auto rest = text; !rest.empty() && wanted(TakeCharacter(rest));)
    text = rest;
  return Between(begin, text.data());
}

// The words of `text`, as views into it.
std::vector<std::string_view> Words(std::string_view text,
                                    bool (*parts_words)(char32_t) = IsSpace);
// Removes the first of those from `text`. It is empty if there is none.
std::string_view TakeWord(std::string_view& text,
                          bool (*parts_words)(char32_t) = IsSpace);

// `text` from its first word to its last.
std::string_view Trimmed(std::string_view text);

// The column at which `part`, a view into `line`, begins.
int ColumnIn(std::string_view line, std::string_view part);

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

}  // namespace qubic
