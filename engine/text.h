// Text as editors save it: encodings, line ends, and look-alike characters.
#ifndef QUBIC_ENGINE_TEXT_H_
#define QUBIC_ENGINE_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace qubic {

struct TextLine {
  int64_t number = 0;
  std::string text;       // UTF-8, without its line end or byte-order mark.
  bool too_long = false;  // If so, `text` is only its beginning.
};

// Turns a stream of bytes into lines, in bounded memory. It reads UTF-8, UTF-16
// and UTF-32, marked or not, with LF, CRLF or CR line ends. A line is handed
// over as soon as its end arrives, so it also serves a dialogue.
class LineDecoder {
 public:
  explicit LineDecoder(size_t max_line_bytes)
      : max_line_bytes_(max_line_bytes) {}

  // Appends the lines that `bytes` completes.
  void Feed(std::string_view bytes, std::vector<TextLine>& lines);
  // At the end of input: appends a last line that has no line end.
  void Finish(std::vector<TextLine>& lines);

 private:
  bool DetectEncoding(bool at_end);
  void DecodePending(std::vector<TextLine>& lines);
  void AddUnit(char32_t unit, std::vector<TextLine>& lines);
  void EndLine(std::vector<TextLine>& lines);

  size_t max_line_bytes_;
  size_t unit_bytes_ = 0;  // 0 until the encoding is known.
  bool big_endian_ = false;
  bool after_carriage_return_ = false;
  char32_t high_surrogate_ = 0;
  std::string pending_;
  TextLine line_{1, "", false};
};

// The lines of a whole file that are not blank.
std::vector<TextLine> NonBlankLines(std::string_view bytes);

// The code points of UTF-8 text. A stray byte is read as Windows-1252 where
// that gives a space or a dash; any other is kept for DescribeCharacter.
std::u32string Characters(std::string_view text);

// A space or a tab, or a no-break or other typographic space.
bool IsSpace(char32_t character);
bool IsTypographicDash(char32_t character);

// For messages: "'x'", "a tab", "the byte 0xFF".
std::string DescribeCharacter(char32_t character);

// For messages: `text` in quotes, cut short, with control characters escaped.
std::string Quoted(std::string_view text);

// `text` with control characters and stray bytes escaped.
std::string Printable(std::string_view text);

// `text` up to its first '#'.
std::string_view WithoutComment(std::string_view text);

// The words of `text`, as views into it.
std::vector<std::string_view> Words(std::string_view text);

// `text` from its first word to its last.
std::string_view Trimmed(std::string_view text);

// The column at which `part`, a view into `line`, begins.
int ColumnIn(std::string_view line, std::string_view part);

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

}  // namespace qubic

#endif  // QUBIC_ENGINE_TEXT_H_
