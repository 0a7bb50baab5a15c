// The openings that ship inside the program.
#ifndef QUBIC_TOOLS_CLI_COMMANDS_MATCH_DEFAULT_OPENINGS_H_
#define QUBIC_TOOLS_CLI_COMMANDS_MATCH_DEFAULT_OPENINGS_H_

#include <string_view>

namespace qubic {

// The text of positions/openings.txt, for ParseList.
std::string_view DefaultOpenings();

}  // namespace qubic

#endif  // QUBIC_TOOLS_CLI_COMMANDS_MATCH_DEFAULT_OPENINGS_H_
