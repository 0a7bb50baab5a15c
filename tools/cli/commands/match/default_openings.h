// The openings that ship inside the program.
#pragma once

#include <string_view>

namespace qubic {

// The text of positions/openings.txt, for ParseList.
std::string_view DefaultOpenings();

}  // namespace qubic
