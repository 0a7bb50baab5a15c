// Files and pipes as bytes, or as lines of UTF-8. The path "-" is stdin.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace qubic {

struct TextLine {
  int64_t number = 0;
  std::string text;       // UTF-8, without its line end or byte-order mark.
  bool too_long = false;  // If so, `text` is only its beginning.
};

// Binary data has these, and so do UTF-32 and UTF-16 without its mark.
inline bool HasZeroByte(std::string_view text) {
  return text.find('\0') != text.npos;
}
inline constexpr char kNotText[] =
    "not text in UTF-8; save it as plain text in that encoding";

// Turns a stream of bytes into lines, in bounded memory. The stream is UTF-8
// unless it begins with UTF-16's byte-order mark, and lines end in LF, CRLF or
// CR. A line is handed over as soon as its end arrives, as a dialogue needs.
class LineDecoder {
 public:
  // Says from the beginning of a line whether the limit is waived for it.
  using MayBeLong = std::function<bool(std::string_view)>;

  explicit LineDecoder(size_t max_line_bytes, MayBeLong may_be_long = {})
      : max_line_bytes_(max_line_bytes), may_be_long_(std::move(may_be_long)) {}

  // Appends the lines that `bytes` completes.
  void Feed(std::string_view bytes, std::vector<TextLine>& lines);
  // At the end of input: appends a last line that has no line end.
  void Finish(std::vector<TextLine>& lines);
  // The line whose end has not arrived yet.
  const TextLine& unfinished() const { return line_; }

 private:
  void AddText(std::string_view text, std::vector<TextLine>& lines);
  void EndLine(std::vector<TextLine>& lines);

  size_t max_line_bytes_;
  MayBeLong may_be_long_;
  std::string mark_;  // The stream's first bytes.
  bool after_carriage_return_ = false;
  std::string pending_;
  TextLine line_{1, "", false};
};

// The lines of a whole file that are not blank.
std::vector<TextLine> NonBlankLines(std::string_view bytes);

inline constexpr size_t kMaxLineBytes = size_t{64} << 10;

// What messages call `path`.
std::string SourceName(const std::string& path);

// The file's bytes, or only the first `most_bytes` of them.
absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t most_bytes = std::string::npos);

// Calls `visit` with each line as it arrives, until it returns false. Lines
// past kMaxLineBytes are cut there, and come marked `too_long`. If a signal
// breaks a wait for input, the error is kCancelled.
absl::Status ForEachLine(const std::string& path,
                         const std::function<bool(const TextLine&)>& visit,
                         const LineDecoder::MayBeLong& may_be_long = {});

}  // namespace qubic
