#include "engine/input_file.h"

#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>

#include "engine/diagnostic.h"
#include "engine/formats/words.h"
#include "system/system.h"

namespace qubic {
namespace {

absl::Status LastError(const std::string& path) {
  if (errno == EINTR) return absl::CancelledError("interrupted");
  const std::string cause = std::generic_category().message(errno);
  return ErrorAt({SourceName(path)}, "cannot read: " + cause);
}

// Not stdio, which would wait to fill its buffer from a pipe.
absl::Status ForEachChunk(const std::string& path,
                          const std::function<bool(std::string_view)>& visit) {
  if (path.find('\0') != std::string::npos) {
    return ErrorAt({SourceName(path)}, "cannot read: not a file name");
  }
  const bool is_stdin = path == "-";
  const int file = is_stdin ? os::kStdin : os::Open(path, os::Access::kRead);
  if (file < 0) return LastError(path);
  char chunk[16384];
  int64_t size = 0;
  do {
    size = os::Read(file, chunk);
  } while (size > 0 && visit({chunk, static_cast<size_t>(size)}));
  absl::Status status = size < 0 ? LastError(path) : absl::OkStatus();
  if (!is_stdin) os::Close(file);
  return status;
}

// Removes the whole characters from `bytes`, and returns them as UTF-8.
std::string TakeUtf16(std::string& bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<uint8_t>(bytes[2 * i + (big_endian ? 0 : 1)]) << 8 |
               static_cast<uint8_t>(bytes[2 * i + (big_endian ? 1 : 0)]);
  }
  // A character beyond U+FFFF is a pair, and a half would eat its neighbour.
  const auto begins_pair = [](char16_t unit) { return unit >> 10 == 0x36; };
  if (!units.empty() && begins_pair(units.back())) units.pop_back();
  for (size_t i = 0; i < units.size(); ++i) {
    if (begins_pair(units[i]) && units[i + 1] >> 10 != 0x37) units[i] = 0xFFFD;
  }
  bytes.erase(0, 2 * units.size());
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(),
                            std::back_inserter(text));
  return text;
}

}  // namespace

void LineDecoder::Feed(std::string_view bytes, std::vector<TextLine>& lines) {
  pending_ += bytes;
  if (mark_.empty()) {
    if (pending_ == "\xFF" || pending_ == "\xFE") return;
    mark_ = pending_.substr(0, 2);
  }
  const bool big_endian = mark_ == "\xFE\xFF";
  AddText(big_endian || mark_ == "\xFF\xFE" ? TakeUtf16(pending_, big_endian)
                                            : std::exchange(pending_, {}),
          lines);
}

void LineDecoder::Finish(std::vector<TextLine>& lines) {
  if (!std::exchange(pending_, {}).empty()) AddText("\uFFFD", lines);
  if (line_.text.ends_with('\x1A')) line_.text.pop_back();  // DOS's end mark.
  if (!line_.text.empty()) EndLine(lines);
}

void LineDecoder::AddText(std::string_view text, std::vector<TextLine>& lines) {
  for (const char c : text) {
    const bool after_return = std::exchange(after_carriage_return_, c == '\r');
    if (c == '\r' || c == '\n') {
      if (c == '\r' || !after_return) EndLine(lines);
    } else if (!line_.too_long) {
      line_.too_long = line_.text.size() == max_line_bytes_ &&
                       !(may_be_long_ && may_be_long_(line_.text));
      line_.text += c;
      // A byte-order mark may begin any line, because files get concatenated.
      if (line_.text == "\xEF\xBB\xBF") line_.text.clear();
    }
  }
}

void LineDecoder::EndLine(std::vector<TextLine>& lines) {
  lines.push_back(std::exchange(line_, {line_.number + 1, "", false}));
}

std::vector<TextLine> NonBlankLines(std::string_view bytes) {
  // In pieces, since blank lines take far more memory than their bytes.
  constexpr size_t kPiece = 4096;
  LineDecoder decoder(std::string::npos);
  std::vector<TextLine> kept;
  for (size_t at = 0; at <= bytes.size(); at += kPiece) {
    std::vector<TextLine> lines;
    decoder.Feed(bytes.substr(at, kPiece), lines);
    if (at + kPiece > bytes.size()) decoder.Finish(lines);
    for (TextLine& line : lines) {
      if (!Trimmed(line.text).empty()) kept.push_back(std::move(line));
    }
  }
  return kept;
}

std::string SourceName(const std::string& path) {
  return path == "-" ? "<stdin>" : Printable(path);
}

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t most_bytes) {
  std::string bytes;
  const absl::Status status = ForEachChunk(path, [&](std::string_view chunk) {
    bytes += chunk.substr(0, most_bytes - bytes.size());
    return bytes.size() < most_bytes;
  });
  if (!status.ok()) return status;
  return bytes;
}

absl::Status ForEachLine(const std::string& path,
                         const std::function<bool(const TextLine&)>& visit,
                         const LineDecoder::MayBeLong& may_be_long) {
  LineDecoder decoder(kMaxLineBytes, may_be_long);
  std::vector<TextLine> lines;
  bool wanted = true;
  const auto hand_over = [&] {
    wanted = std::all_of(lines.begin(), lines.end(), std::cref(visit));
    lines.clear();
    return wanted;
  };
  absl::Status status = ForEachChunk(path, [&](std::string_view chunk) {
    decoder.Feed(chunk, lines);
    return hand_over();
  });
  if (status.ok() && wanted) {
    decoder.Finish(lines);
    hand_over();
  }
  return status;
}

}  // namespace qubic
