// `qubic positions`, in the caller's process.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tools/cli/commands/positions/maker.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {

// The command's lines of JSON. Null bytes separate its options.
QUBIC_EXPORT char* qubic_positions(const Limit* limit, const char* options,
                                   size_t size) {
  return Reply([&] {
    positions::Maker maker;
    CLI::App parser;
    parser.set_help_flag();
    maker.Declare(parser);
    std::vector<std::string> words =
        absl::StrSplit(std::string(options, size), '\0');
    if (size == 0) words.clear();
    try {
      parser.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      cli::FailAt({}, error.what());
    }
    maker.Check();
    std::string lines;
    const auto take = [&](const positions::Sheets& sheets) {
      absl::StrAppend(&lines, sheets.json.dump(), "\n");
      return true;
    };
    OrFail(maker.Make(limit->stop, {take, [](const std::string&) {}}));
    return lines;
  });
}

}  // namespace qubic::python
