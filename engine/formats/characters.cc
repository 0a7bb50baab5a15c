#include "engine/formats/characters.h"

#include <utf8.h>

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <string>
#include <string_view>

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

char32_t StrayByte(unsigned char byte) {
  if (byte == 0xA0) return 0xA0;
  if (byte == 0x96) return 0x2013;
  if (byte == 0x97) return 0x2014;
  return kStrayByte + byte;
}

char32_t TakeBeyondAscii(std::string_view& text) {
  const char* next = text.data();
  const char* const end = next + std::min<size_t>(text.size(), 4);
  const char32_t character = utf8::find_invalid(next, end) != next
                                 ? utf8::unchecked::next(next)
                                 : StrayByte(*next++);
  text.remove_prefix(next - text.data());
  return character;
}

}  // namespace

char32_t TakeCharacter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first >= 0x80) return TakeBeyondAscii(text);
  text.remove_prefix(1);
  return first;
}

std::u32string Characters(std::string_view text) {
  std::u32string characters;
  characters.reserve(text.size());
  while (!text.empty()) characters += TakeCharacter(text);
  return characters;
}

void AppendUtf8(char32_t character, std::string& text) {
  const bool valid = character <= 0x10FFFF && !IsStrayByte(character);
  utf8::unchecked::append(valid ? character : U'\uFFFD',
                          std::back_inserter(text));
}

bool IsStrayByte(char32_t character) {
  return character >= 0xD800 && character < 0xE000;
}

bool IsSpace(char32_t character) {
  if (character > ' ' && character < 0x80) return false;
  return std::u32string_view(U" \t\v\f\u00A0\u202F\u3000").find(character) !=
             std::u32string_view::npos ||
         (character >= 0x2000 && character <= 0x200B);
}

bool IsTypographicDash(char32_t character) {
  return (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
}

std::string DescribeCharacter(char32_t character) {
  const std::string code = "U+" + Hex(character, 4);
  if (character == '\t') return "a tab";
  if (character == '0') return "the digit '0'";
  if (character == 0xA0 || character == 0x202F) {
    return "a no-break space (" + code + ")";
  }
  if (IsControl(character)) return "the control character " + code;
  if (IsStrayByte(character)) {
    return "the byte 0x" + Hex(character - kStrayByte, 2);
  }
  if (character != ' ' && IsSpace(character)) {
    return "a typographic space (" + code + ")";
  }
  if (IsTypographicDash(character)) return "a typographic dash (" + code + ")";
  std::string text = "'";
  AppendUtf8(character, text);
  return character < 0x80 ? text + "'" : text + "' (" + code + ")";
}

std::string Printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const char32_t c = TakeCharacter(text);
    if (c == '\t') {
      printable += ' ';
    } else if (IsControl(c) && c > 0xFF) {
      printable += "\\u";
      printable += Hex(c, 4);
    } else if (IsControl(c) || IsStrayByte(c)) {
      printable += "\\x" + Hex(c & 0xFF, 2);
    } else {
      AppendUtf8(c, printable);
    }
  }
  return printable;
}

std::string Quoted(std::string_view text) {
  constexpr int kMostCharacters = 40;
  std::string_view rest = text;
  for (int i = 0; i < kMostCharacters && !rest.empty(); ++i) {
    TakeCharacter(rest);
  }
  text.remove_suffix(rest.size());
  std::string quoted = "'";
  quoted += Printable(text);
  return quoted + (rest.empty() ? "'" : "...'");
}

}  // namespace qubic
