// The files of web/, which the build embeds.
#pragma once

#include <map>
#include <string_view>

namespace qubic::gui {

// Their texts by their paths from the page's root, such as "/index.html".
const std::map<std::string_view, std::string_view>& Assets();

}  // namespace qubic::gui
