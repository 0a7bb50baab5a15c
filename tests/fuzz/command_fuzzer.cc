// Protocol commands: parsed, and carried out unless they search or read a file.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "engine/input_file.h"
#include "protocol/interpreter.h"
#include "protocol/replies.h"
#include "protocol/request.h"
#include "protocol/settings.h"
#include "tests/fuzz/require.h"

namespace qubic::protocol {
namespace {

class NoWatcher : public SearchWatcher {
  void SearchBegan(bool /*has_limit*/) override {}
  void SearchEnded() override {}
  Halt halt() override { return Halt::kStop; }
};

bool IsCheap(const Request& request) {
  if (const auto* option = std::get_if<SetOption>(&request)) {
    const absl::StatusOr<Settings> settings = WithOption({}, *option);
    return !settings.ok() ||
           settings->search.hash_megabytes == SearchOptions().hash_megabytes;
  }
  if (const auto* position = std::get_if<SetPosition>(&request)) {
    return position->from != SetPosition::From::kFile;
  }
  if (const auto* verb = std::get_if<Verb>(&request)) {
    return *verb != Verb::kBench;
  }
  return !std::holds_alternative<Go>(request) &&
         !std::holds_alternative<GoPerft>(request);
}

void CheckReply(std::string_view lines) {
  test::Require(lines.ends_with('\n'));
  for (const TextLine& line : NonBlankLines(lines)) {
    test::RequireMessage(line.text);
  }
}

void Fuzz(std::string_view bytes) {
  NoWatcher watcher;
  Interpreter interpreter(CheckReply, watcher);
  for (const TextLine& line : NonBlankLines(bytes)) {
    const auto [request, skipped] = ParseLine(line);
    if (!skipped.empty()) CheckReply(SkippedReply(skipped));
    if (IsCheap(request)) interpreter.Execute(request);
  }
}

}  // namespace
}  // namespace qubic::protocol

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  qubic::protocol::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
