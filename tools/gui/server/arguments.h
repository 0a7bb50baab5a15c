// The command line of `qubic gui`, which it shares with its companion program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/arguments.h"
#include "tools/cli/command.h"

namespace qubic::gui {

inline constexpr int kUsualPort = 4464;

inline constexpr cli::CommandInfo kCommandInfo = {
    .name = "gui",
    .summary = "Play and study in the browser",
    .details =
        "Serves the board to this machine alone, until Ctrl-C. Its address is "
        "the first\nline of output.",
    .example = "qubic gui\nqubic gui --engine ./rival --port 0 --no-open"};

struct Arguments {
  std::optional<int> port;
  bool no_open = false;
  std::optional<std::string> engine;
  std::vector<std::string> engine_options;
  bool no_book = false;

  void Declare(CLI::App& app) {
    app.add_option("--port", port,
                   "The port, or 0 for any (default: " +
                       std::to_string(kUsualPort) + " if it is free)")
        ->transform(cli::Whole(0, 65535));
    app.add_flag("--no-open", no_open, "Do not open a browser");
    app.add_option("--engine", engine,
                   "Another engine: a program or a shell command")
        ->type_name("COMMAND");
    app.add_option("--option", engine_options,
                   "An engine option, such as Threads=2; may be repeated")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    app.add_flag("--no-book", no_book, "Do not use the opening book");
  }
};

}  // namespace qubic::gui
