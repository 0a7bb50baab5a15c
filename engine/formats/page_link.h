// The link by which the browser board shares a game:
// http://127.0.0.1:4464/#start=ROWS+X&moves=000.111&at=1
// Other fields, such as those for side lines, are the page's alone.
#ifndef QUBIC_ENGINE_FORMATS_PAGE_LINK_H_
#define QUBIC_ENGINE_FORMATS_PAGE_LINK_H_

#include <optional>
#include <string>
#include <string_view>

namespace qubic {

// Views into the line, still encoded. A field that is not given is empty.
struct PageLink {
  std::string_view start;
  std::string_view moves;
  std::string_view at;  // How many of the moves the page has on its board.
};

std::optional<PageLink> FindPageLink(std::string_view line);

// `field` without its '+' and %XX escapes.
std::string UrlDecoded(std::string_view field);

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_PAGE_LINK_H_
