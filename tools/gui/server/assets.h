// The files of web/, which the build embeds.
#pragma once

#include <span>
#include <string_view>

namespace qubic::gui {

struct Asset {
  std::string_view path;  // From the page's root, as in "/index.html".
  std::string_view text;
};

std::span<const Asset> Assets();

}  // namespace qubic::gui
