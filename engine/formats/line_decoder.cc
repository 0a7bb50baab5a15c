#include "engine/line_decoder.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/formats/characters.h"

namespace qubic {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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
  if (pending_.size() % unit_bytes_ != 0) AddText("\uFFFD", lines);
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
  if (unit_bytes_ == 1) {
    AddText(pending_, lines);
    pending_.clear();
    return;
  }
  const auto unit = [this](size_t at) {
    char32_t value = 0;
    for (size_t i = 0; i < unit_bytes_; ++i) {
      const size_t byte = at + (big_endian_ ? i : unit_bytes_ - 1 - i);
      value = value << 8 | static_cast<unsigned char>(pending_[byte]);
    }
    return value;
  };
  std::string text;
  size_t at = 0;
  for (; at + unit_bytes_ <= pending_.size(); at += unit_bytes_) {
    // A character beyond U+FFFF takes two units of UTF-16.
    const bool leads = unit_bytes_ == 2 && (unit(at) & 0xFC00) == 0xD800;
    if (leads && at + 4 > pending_.size()) break;
    if (leads && (unit(at + 2) & 0xFC00) == 0xDC00) {
      const std::array pair = {unit(at), unit(at + 2)};
      utf8::unchecked::utf16to8(pair.begin(), pair.end(),
                                std::back_inserter(text));
      at += 2;
    } else {
      AppendUtf8(unit(at), text);
    }
  }
  pending_.erase(0, at);
  AddText(text, lines);
}

void LineDecoder::AddText(std::string_view text, std::vector<TextLine>& lines) {
  const auto is_line_end = [](char c) { return c == '\r' || c == '\n'; };
  while (!text.empty()) {
    const char first = text.front();
    const bool after_return =
        std::exchange(after_carriage_return_, first == '\r');
    if (is_line_end(first)) {
      if (first == '\r' || !after_return) EndLine(lines);
      text.remove_prefix(1);
      continue;
    }
    const size_t length =
        std::find_if(text.begin(), text.end(), is_line_end) - text.begin();
    if (!line_.too_long) {
      const size_t room = max_line_bytes_ - line_.text.size();
      line_.too_long = length > room;
      line_.text += text.substr(0, line_.too_long ? room + 1 : length);
    }
    text.remove_prefix(length);
  }
}

void LineDecoder::EndLine(std::vector<TextLine>& lines) {
  // On any line, because files get concatenated.
  std::string_view unmarked = line_.text;
  while (unmarked.starts_with(kByteOrderMark)) {
    unmarked.remove_prefix(kByteOrderMark.size());
  }
  line_.text.erase(0, line_.text.size() - unmarked.size());
  const int64_t next = line_.number + 1;
  lines.push_back(std::exchange(line_, {next, "", false}));
}

void ForEachNonBlankLine(std::string_view bytes,
                         const std::function<void(const TextLine&)>& visit) {
  constexpr size_t kChunk = 4096;
  LineDecoder decoder(std::string::npos);
  std::vector<TextLine> lines;
  for (size_t at = 0; at <= bytes.size(); at += kChunk) {
    decoder.Feed(bytes.substr(at, kChunk), lines);
    if (at + kChunk > bytes.size()) decoder.Finish(lines);
    for (const TextLine& line : lines) {
      if (line.text.find_first_not_of(' ') != std::string::npos) visit(line);
    }
    lines.clear();
  }
}

std::vector<TextLine> NonBlankLines(std::string_view bytes) {
  std::vector<TextLine> lines;
  ForEachNonBlankLine(bytes,
                      [&](const TextLine& line) { lines.push_back(line); });
  return lines;
}

}  // namespace qubic
