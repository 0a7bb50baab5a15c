// Bytes into lines, whatever the encoding and the line ends.
#ifndef QUBIC_ENGINE_LINE_DECODER_H_
#define QUBIC_ENGINE_LINE_DECODER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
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
  void AddText(std::string_view text, std::vector<TextLine>& lines);
  void EndLine(std::vector<TextLine>& lines);

  size_t max_line_bytes_;
  size_t unit_bytes_ = 0;  // 0 until the encoding is known.
  bool big_endian_ = false;
  bool after_carriage_return_ = false;
  std::string pending_;
  TextLine line_{1, "", false};
};

// The lines of a whole file that are not blank.
std::vector<TextLine> NonBlankLines(std::string_view bytes);
// The same one at a time, since short lines take far more memory than the file.
void ForEachNonBlankLine(std::string_view bytes,
                         const std::function<void(const TextLine&)>& visit);

}  // namespace qubic

#endif  // QUBIC_ENGINE_LINE_DECODER_H_
