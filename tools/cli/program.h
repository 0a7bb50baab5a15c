// What `qubic` says about itself.
#ifndef QUBIC_TOOLS_CLI_PROGRAM_H_
#define QUBIC_TOOLS_CLI_PROGRAM_H_

#include "tools/cli/command.h"

namespace qubic::cli {

inline constexpr CommandInfo kProgram = {
    .name = "qubic",
    .summary = "An engine and exact solver for 4x4x4 tic-tac-toe",
    .details =
        "With no subcommand, qubic speaks the UCI and UGI engine protocols on\n"
        "stdin and stdout; its command 'help' lists the rest.\n"
        "A cell is its layer, row and column, each from 0 to 3: 303.",
    .example =
        "qubic analyze positions/board.txt force\n"
        "printf 'position startpos moves 000\\ngo movetime 100\\n' | qubic"};

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_PROGRAM_H_
