#include "engine/formats/page_link.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "engine/formats/words.h"

namespace qubic {

std::optional<PageLink> FindPageLink(std::string_view line) {
  const size_t hash = line.find('#');
  if (hash == std::string_view::npos) return std::nullopt;
  std::string_view rest = line.substr(hash);
  rest = TakeWord(rest).substr(1);
  rest = rest.substr(0, rest.find_first_of("\"'>)"));
  PageLink link;
  bool found = false;
  while (!rest.empty()) {
    const std::string_view field = rest.substr(0, rest.find('&'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    const std::string_view value = field.substr(field.find('=') + 1);
    if (field.starts_with("start=")) link.start = value;
    if (field.starts_with("moves=")) link.moves = value;
    if (field.starts_with("at=")) link.at = value;
    found = found || !link.start.empty() || !link.moves.empty();
  }
  return found ? std::optional(link) : std::nullopt;
}

std::string UrlDecoded(std::string_view field) {
  std::string decoded;
  for (size_t i = 0; i < field.size(); ++i) {
    const char* digits = field.data() + i + 1;
    unsigned char byte = field[i] == '+' ? ' ' : field[i];
    if (unsigned char escaped = 0;
        field[i] == '%' && i + 2 < field.size() &&
        std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
      byte = escaped;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace qubic
