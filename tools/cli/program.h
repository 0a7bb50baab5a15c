// What `qubic` says about itself.
#pragma once

#include <array>
#include <string_view>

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

struct Purpose {
  const char* heading;
  std::array<std::string_view, 5> commands;
};

// How --help and the man page group the subcommands. Those without a heading
// are hidden.
inline constexpr std::array<Purpose, 6> kPurposes = {{
    {"Play and study", {"gui", "play", "review", "replay", "analyze"}},
    {"Make exercises and data sets", {"mark", "positions", "solve"}},
    {"Test an engine", {"match", "grade", "openings"}},
    {"Prove a value", {"prove", "verify", "jobs"}},
    {"Maintain Qubic",
     {"bench", "book", "opening-table", "puzzles", "train-guide"}},
    {"", {"manual"}},
}};

}  // namespace qubic::cli
