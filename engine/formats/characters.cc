#include "engine/formats/characters.h"

#include <utf8.h>

#include <algorithm>
#include <cstdio>
#include <iterator>

namespace qubic {
namespace {

// Stray byte b is kept as kStrayByte + b, which no valid text holds.
constexpr char32_t kStrayByte = 0xDC00;

// Also those that break a line or turn the direction of the text after them.
bool IsControl(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x61C || c == 0x200E ||
         c == 0x200F || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x206F);
}

std::string Hex(char32_t value, int digits) {
  char text[16];
  std::snprintf(text, sizeof text, "%0*X", digits, unsigned{value});
  return text;
}

std::string Shown(char32_t c) {
  if (IsControl(c) && c > 0xFF) return "\\u" + Hex(c, 4);
  if (IsControl(c) || IsStrayByte(c)) return "\\x" + Hex(c & 0xFF, 2);
  std::string text;
  utf8::unchecked::append(c, std::back_inserter(text));
  return text;
}

}  // namespace

char32_t TakeBeyondAscii(std::string_view& text) {
  const char* next = text.data();
  const char* const end = next + std::min<size_t>(text.size(), 4);
  const char32_t c = utf8::find_invalid(next, end) != next
                         ? utf8::unchecked::next(next)
                         : kStrayByte + static_cast<unsigned char>(*next++);
  text.remove_prefix(next - text.data());
  return c;
}

std::u32string Characters(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += TakeCharacter(text);
  return characters;
}

bool IsSeparator(char32_t c) {
  if (c == '-' || c == 'X' || c == 'O') return false;  // Most of a list.
  constexpr std::u32string_view kOthers = U",;()[]{}<>'\u2018\u2019";
  return IsSpace(c) || IsQuotationMark(c) || kOthers.find(c) != kOthers.npos;
}

std::string DescribeCharacter(char32_t c) {
  const std::string code = " (U+" + Hex(c, 4) + ")";
  if (c == '\t') return "a tab";
  if (c == '0') return "the digit '0'";
  if (c == 0xA0 || c == 0x202F) return "a no-break space" + code;
  if (IsControl(c)) return "the control character U+" + Hex(c, 4);
  if (IsStrayByte(c)) return "the byte 0x" + Hex(c & 0xFF, 2) + " (not UTF-8)";
  if (c != ' ' && IsSpace(c)) return "a typographic space" + code;
  if (IsTypographicDash(c)) return "a typographic dash" + code;
  return "'" + Shown(c) + "'" + (c < 0x80 ? "" : code);
}

std::string Printable(std::string_view text) {
  std::string printable;
  for (const char32_t c : Characters(text))
    printable += Shown(c == '\t' ? ' ' : c);
  return printable;
}

std::string Quoted(std::string_view text) {
  constexpr int kMostCharacters = 40;
  std::string_view rest = text;
  for (int i = 0; i < kMostCharacters && !rest.empty(); ++i)
    TakeCharacter(rest);
  text.remove_suffix(rest.size());
  return "'" + Printable(text) + (rest.empty() ? "'" : "...'");
}

}  // namespace qubic
