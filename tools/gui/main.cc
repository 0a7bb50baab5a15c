// qubic-gui: the program behind `qubic gui`.
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <string>

#include "absl/strings/str_cat.h"
#include "protocol/version.h"
#include "tools/cli/command_line.h"
#include "tools/cli/companion.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"
#include "tools/gui/arguments.h"
#include "tools/gui/seat.h"
#include "tools/gui/server.h"

namespace qubic::gui {
namespace {

// In a session of its own, so that the browser outlives Ctrl-C.
void OpenBrowser(std::string address) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::string program = "xdg-open";
  const std::array<char*, 3> words = {program.data(), address.data(), nullptr};
  if (posix_spawnp(nullptr, words[0], &actions, &attributes, words.data(),
                   environ) != 0) {
    cli::Warn("cannot run xdg-open; open the address in a browser yourself");
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

class Gui : public cli::Command {
  void Declare(cli::Options& options) override { arguments_.Declare(options); }

  int Run() override {
    const std::atomic<bool>& interrupt = cli::CatchInterrupt();
    const EngineChoice choice{
        arguments_.engine.value_or(cli::CompanionPath("qubic")),
        arguments_.engine_options, !arguments_.no_book, !arguments_.engine};
    Seat player(choice, interrupt);
    Seat analyst(choice, interrupt);
    const absl::StatusOr<EngineTraits> traits = player.Introduce();
    if (!traits.ok()) return cli::Fail(traits.status());

    Server server(*traits, player, analyst, interrupt);
    absl::StatusOr<int> port =
        server.Bind(arguments_.port.value_or(kUsualPort));
    if (!port.ok() && !arguments_.port) port = server.Bind(0);
    if (!port.ok()) return cli::Fail(port.status());
    const std::string address = absl::StrCat("http://127.0.0.1:", *port, "/");
    cli::PrintLine(address);
    if (cli::StderrIsTerminal()) cli::Note("Press Ctrl-C to stop.");
    if (!arguments_.no_open) OpenBrowser(address);
    const absl::Status served = server.Serve();
    return served.ok() ? cli::kExitDone : cli::Fail(served);
  }

  Arguments arguments_;
};

}  // namespace
}  // namespace qubic::gui

int main(int argc, char** argv) {
  qubic::cli::CommandInfo program = qubic::gui::kCommandInfo;
  program.name = "qubic-gui";
  return qubic::cli::RunCommandLine(
      argc, argv, program, qubic::cli::Make<qubic::gui::Gui>,
      std::string("qubic-gui ") + qubic::Version());
}
