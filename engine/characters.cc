#include "engine/characters.h"

#include <bit>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

#include "engine/reading/transcoder.h"

namespace qubic {
namespace {

constexpr char32_t kLastCodePoint = 0x10FFFF;
// Stray byte b is kept as kStrayByte + b, which no valid text holds.
constexpr char32_t kStrayByte = 0xDC00;
// What iconv calls char32_t. Unlike UTF-32, it needs no module to be loaded.
constexpr const char* kCodePoints =
    std::endian::native == std::endian::big ? "UCS-4BE" : "UCS-4LE";

bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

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
  thread_local Transcoder decoder("UTF-8", kCodePoints);
  // A byte more each time, so that iconv takes one character and no further.
  for (size_t length = 2; length <= 4 && length <= text.size(); ++length) {
    std::string_view bytes = text.substr(0, length);
    std::string decoded;
    if (!decoder.Convert(bytes, decoded)) break;
    if (decoded.empty()) continue;
    char32_t character = 0;
    std::memcpy(&character, decoded.data(), sizeof character);
    if (character > kLastCodePoint) break;
    text.remove_prefix(length);
    return character;
  }
  const char32_t stray = StrayByte(text.front());
  text.remove_prefix(1);
  return stray;
}

void AppendUtf8(char32_t character, std::string& text) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  thread_local Transcoder encoder(kCodePoints, "UTF-8");
  if (character > kLastCodePoint) character = U'\uFFFD';
  std::string_view bytes(reinterpret_cast<const char*>(&character),
                         sizeof character);
  encoder.Convert(bytes, text);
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
