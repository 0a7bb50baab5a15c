#include "engine/text.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"

namespace qubic {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kLastCodePoint = 0x10FFFF;
// Stray byte b is kept as kStrayByte + b, which no valid text holds.
constexpr char32_t kStrayByte = 0xDC00;

bool IsSurrogate(char32_t c) { return c >= 0xD800 && c < 0xE000; }
bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

std::string Hex(char32_t value, int digits) {
  char text[16];
  std::snprintf(text, sizeof text, "%0*X", digits, unsigned{value});
  return text;
}

void AppendUtf8(char32_t c, std::string& text) {
  if (IsSurrogate(c) || c > kLastCodePoint) c = kReplacement;
  constexpr char32_t kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  int tail = 0;
  for (const char32_t limit : {0x80, 0x800, 0x10000})
    tail += c >= limit ? 1 : 0;
  text += static_cast<char>(kLeads[tail] | c >> (6 * tail));
  while (tail-- > 0) text += static_cast<char>(0x80 | (c >> (6 * tail) & 0x3F));
}

char32_t StrayByte(unsigned char byte) {
  if (byte == 0xA0) return 0xA0;
  if (byte == 0x96) return 0x2013;
  if (byte == 0x97) return 0x2014;
  return kStrayByte + byte;
}

// Removes the first character of `text`, which must not be empty.
char32_t TakeCharacter(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return StrayByte(lead);
  size_t tail = 1;
  if (lead >= 0xE0) tail = lead >= 0xF0 ? 3 : 2;
  if (text.size() < tail) return StrayByte(lead);
  char32_t c = lead & (0x3F >> tail);
  for (const char byte : text.substr(0, tail)) {
    if ((byte & 0xC0) != 0x80) return StrayByte(lead);
    c = c << 6 | (byte & 0x3F);
  }
  constexpr char32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
  if (c < kLeast[tail] || c > kLastCodePoint || IsSurrogate(c)) {
    return StrayByte(lead);
  }
  text.remove_prefix(tail);
  return c;
}

}  // namespace

void LineDecoder::Feed(std::string_view bytes, std::vector<TextLine>& lines) {
  pending_ += bytes;
  if (unit_bytes_ != 0 || DetectEncoding(/*at_end=*/false)) {
    DecodePending(lines);
  }
}

void LineDecoder::Finish(std::vector<TextLine>& lines) {
  if (unit_bytes_ == 0) DetectEncoding(/*at_end=*/true);
  DecodePending(lines);
  if (!pending_.empty()) AddUnit(kReplacement, lines);
  pending_.clear();
  if (line_.text.ends_with('\x1A')) line_.text.pop_back();  // DOS's end mark.
  if (!line_.text.empty() || line_.too_long) EndLine(lines);
}

// Our files begin with a mark or an ASCII character, so the zero bytes among
// the first four give the encoding away.
bool LineDecoder::DetectEncoding(bool at_end) {
  using std::string_view_literals::operator""sv;
  if (pending_.size() < 2 && !at_end) return false;
  const std::string_view head = std::string_view(pending_).substr(0, 4);
  const bool big = head.starts_with("\xFE\xFF") || head.starts_with('\0');
  const bool little =
      head.starts_with("\xFF\xFE") || (head.size() > 1 && head[1] == '\0');
  if (head.size() < 2 || (!big && !little)) {
    unit_bytes_ = 1;
    return true;
  }
  if (head.size() < 4 && !at_end) return false;
  big_endian_ = big;
  const bool wide = head.size() == 4 && head.substr(big ? 0 : 2, 2) == "\0\0"sv;
  unit_bytes_ = wide ? 4 : 2;
  // Zero bytes followed by no character are damage, not an encoding.
  if (head == "\0\0\0\0"sv) unit_bytes_ = 1;
  return true;
}

void LineDecoder::DecodePending(std::vector<TextLine>& lines) {
  size_t at = 0;
  for (; at + unit_bytes_ <= pending_.size(); at += unit_bytes_) {
    char32_t unit = 0;
    for (size_t i = 0; i < unit_bytes_; ++i) {
      const size_t offset = big_endian_ ? i : unit_bytes_ - 1 - i;
      unit = unit << 8 | static_cast<unsigned char>(pending_[at + offset]);
    }
    AddUnit(unit, lines);
  }
  pending_.erase(0, at);
}

void LineDecoder::AddUnit(char32_t unit, std::vector<TextLine>& lines) {
  if (const char32_t high = std::exchange(high_surrogate_, 0); high != 0) {
    if (unit >= 0xDC00 && unit < 0xE000) {
      unit = 0x10000 + ((high - 0xD800) << 10) + (unit - 0xDC00);
    } else {
      AddUnit(kReplacement, lines);
    }
  }
  if (std::exchange(after_carriage_return_, unit == '\r') && unit == '\n') {
    return;
  }
  if (unit == '\r' || unit == '\n') {
    EndLine(lines);
  } else if (unit >= 0xD800 && unit < 0xDC00) {
    high_surrogate_ = unit;
  } else if (!line_.too_long) {
    if (unit_bytes_ == 1) {
      line_.text += static_cast<char>(unit);
    } else {
      AppendUtf8(unit, line_.text);
    }
    line_.too_long = line_.text.size() > max_line_bytes_;
  }
}

void LineDecoder::EndLine(std::vector<TextLine>& lines) {
  // On any line, because files get concatenated.
  while (line_.text.starts_with(kByteOrderMark)) {
    line_.text.erase(0, kByteOrderMark.size());
  }
  const int64_t next = line_.number + 1;
  lines.push_back(std::exchange(line_, {next, "", false}));
}

std::vector<TextLine> NonBlankLines(std::string_view bytes) {
  constexpr size_t kChunk = 4096;
  LineDecoder decoder(std::string::npos);
  std::vector<TextLine> kept;
  std::vector<TextLine> lines;
  for (size_t at = 0; at <= bytes.size(); at += kChunk) {
    decoder.Feed(bytes.substr(at, kChunk), lines);
    if (at + kChunk > bytes.size()) decoder.Finish(lines);
    for (TextLine& line : lines) {
      if (line.text.find_first_not_of(' ') != std::string::npos) {
        kept.push_back(std::move(line));
      }
    }
    lines.clear();
  }
  return kept;
}

std::u32string Characters(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += TakeCharacter(text);
  return characters;
}

bool IsSpace(char32_t character) {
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
  if (IsSurrogate(character)) {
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
    } else if (IsControl(c) || IsSurrogate(c)) {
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

std::string_view WithoutComment(std::string_view text) {
  return text.substr(0, text.find('#'));
}

std::vector<std::string_view> Words(std::string_view text) {
  std::vector<std::string_view> words;
  bool in_word = false;
  while (!text.empty()) {
    const char* begin = text.data();
    const bool space = IsSpace(TakeCharacter(text));
    if (!space && in_word) {
      words.back() = std::string_view(words.back().data(), text.data());
    } else if (!space) {
      words.emplace_back(begin, text.data());
    }
    in_word = !space;
  }
  return words;
}

std::string_view Trimmed(std::string_view text) {
  const std::vector<std::string_view> words = Words(text);
  if (words.empty()) return text.substr(0, 0);
  return {words.front().begin(), words.back().end()};
}

int ColumnIn(std::string_view line, std::string_view part) {
  return 1 + static_cast<int>(
                 Characters(std::string_view(line.data(), part.data())).size());
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) {
    return absl::ascii_tolower(x) == absl::ascii_tolower(y);
  });
}

}  // namespace qubic
