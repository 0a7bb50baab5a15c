#include "tools/cli/commands/match/last_lines.h"

#include "absl/strings/str_cat.h"
#include "engine/formats/words.h"
#include "tools/cli/commands/match/log.h"

namespace qubic::match {
namespace {

constexpr size_t kLongestKeptLine = 500;  // Any `position` command fits.
constexpr size_t kErrorLinesKept = 40;
constexpr size_t kExchangeLinesKept = 16;
// Those of them that are its first, and so include the commands.
constexpr int kExchangeHead = 6;

}  // namespace

void LastLines::BeginExchange() {
  exchange_.clear();
  left_out_ = 0;
}

void LastLines::Add(EngineStream stream, std::string_view line) {
  if (Trimmed(line).empty()) return;
  std::deque<std::string>& lines =
      stream == EngineStream::kErrors ? errors_ : exchange_;
  lines.push_back(
      absl::StrCat("  ", MarkedLine(stream, line.substr(0, kLongestKeptLine)),
                   line.size() > kLongestKeptLine ? "..." : ""));
  if (errors_.size() > kErrorLinesKept) errors_.pop_front();
  if (exchange_.size() > kExchangeLinesKept) {
    exchange_.erase(exchange_.begin() + kExchangeHead);
    ++left_out_;
  }
}

std::vector<std::string> LastLines::Exchange() const {
  std::vector<std::string> lines(exchange_.begin(), exchange_.end());
  if (left_out_ > 0) {
    lines.insert(lines.begin() + kExchangeHead,
                 absl::StrCat("  (", left_out_, " more)"));
  }
  lines.insert(lines.begin(), "The last exchange with the engine:");
  return lines;
}

std::vector<std::string> LastLines::Errors() const {
  if (errors_.empty()) return {};
  std::vector<std::string> lines = {"The last lines of its stderr:"};
  lines.insert(lines.end(), errors_.begin(), errors_.end());
  return lines;
}

}  // namespace qubic::match
