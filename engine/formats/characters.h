// The characters of UTF-8 text: their kinds, and how messages show them.
#pragma once

#include <string>
#include <string_view>

namespace qubic {

// The code points of UTF-8 text. A byte that is not UTF-8 becomes a value for
// which IsStrayByte holds.
std::u32string Characters(std::string_view text);
char32_t TakeBeyondAscii(std::string_view& text);
// Removes the first of those from `text`, which must not be empty.
inline char32_t TakeCharacter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first >= 0x80) return TakeBeyondAscii(text);
  text.remove_prefix(1);
  return first;
}

inline bool IsStrayByte(char32_t c) { return c >= 0xD800 && c < 0xE000; }
// Also a tab, or a no-break or other typographic space.
inline bool IsSpace(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\f') || c == 0xA0 || c == 0x202F ||
         c == 0x3000 || (c >= 0x2000 && c <= 0x200B);
}
inline bool IsQuotationMark(char32_t c) {
  return c == '"' || (c >= 0x201C && c <= 0x201E);
}
inline bool IsTypographicDash(char32_t c) {
  return (c >= 0x2010 && c <= 0x2015) || c == 0x2212;
}
// A space, a comma, a semicolon, a bracket or a quote.
bool IsSeparator(char32_t c);

// For messages: "'x'", "a tab".
std::string DescribeCharacter(char32_t c);

// For messages: `text` in quotes, cut short, with control characters escaped.
std::string Quoted(std::string_view text);

// `text` with control characters and stray bytes escaped.
std::string Printable(std::string_view text);

}  // namespace qubic
