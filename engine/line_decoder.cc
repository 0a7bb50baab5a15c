#include "engine/line_decoder.h"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/reading/transcoder.h"

namespace qubic {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

const char* WideEncoding(size_t unit_bytes, bool big_endian) {
  if (unit_bytes == 2) return big_endian ? "UTF-16BE" : "UTF-16LE";
  return big_endian ? "UTF-32BE" : "UTF-32LE";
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
  if (pending_.size() % unit_bytes_ != 0) AddText(kReplacement, lines);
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
  Transcoder transcoder(WideEncoding(unit_bytes_, big_endian_), "UTF-8");
  std::string_view rest = pending_;
  std::string text;
  while (!transcoder.Convert(rest, text)) {
    text += kReplacement;
    rest.remove_prefix(unit_bytes_);
  }
  pending_.erase(0, pending_.size() - rest.size());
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
