// The characters of UTF-8 text: their kinds, and how messages show them.
#ifndef QUBIC_ENGINE_FORMATS_CHARACTERS_H_
#define QUBIC_ENGINE_FORMATS_CHARACTERS_H_

#include <string>
#include <string_view>

namespace qubic {

// The code points of UTF-8 text. A stray byte is read as Windows-1252 where
// that gives a space or a dash; any other is kept for DescribeCharacter.
std::u32string Characters(std::string_view text);
// Removes the first of those from `text`, which must not be empty.
char32_t TakeCharacter(std::string_view& text);
// What is no character is appended as U+FFFD.
void AppendUtf8(char32_t character, std::string& text);

bool IsStrayByte(char32_t character);
// A space or a tab, or a no-break or other typographic space.
bool IsSpace(char32_t character);
bool IsTypographicDash(char32_t character);

// For messages: "'x'", "a tab", "the byte 0xFF".
std::string DescribeCharacter(char32_t character);

// For messages: `text` in quotes, cut short, with control characters escaped.
std::string Quoted(std::string_view text);

// `text` with control characters and stray bytes escaped.
std::string Printable(std::string_view text);

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_CHARACTERS_H_
