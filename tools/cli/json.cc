#include "tools/cli/json.h"

#include <utf8.h>

#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "tools/cli/console.h"

namespace qubic::cli {

bool IsUtf8(const std::string& text) {
  return utf8::is_valid(text.begin(), text.end());
}

std::string FileNameJson(const std::string& path) {
  if (IsUtf8(path)) return path;
  std::string escaped;
  for (const unsigned char byte : path) {
    escaped += byte >= 0x80 || byte == '\\' ? absl::StrFormat("\\x%02X", byte)
                                            : absl::StrFormat("%c", byte);
  }
  return escaped + '/';
}

void DeclareJson(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print the result as JSON");
}

bool PrintJson(const Json& json) {
  const std::string text =
      json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON allows some control characters that would disturb a terminal.
  std::string line;
  for (auto next = text.begin(); next != text.end();) {
    const auto begin = next;
    const uint32_t code = utf8::unchecked::next(next);
    const std::string character(begin, next);
    const bool harmless = code < 0x7F || Printable(character) == character;
    line += harmless ? character : absl::StrFormat("\\u%04x", code);
  }
  return PrintLine(line);
}

bool PrintResult(bool as_json, const Json& json, const std::string& line) {
  return as_json ? PrintJson(json) : PrintLine(line);
}

}  // namespace qubic::cli
