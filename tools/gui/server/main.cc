// qubic-gui: the program behind `qubic gui`.

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "protocol/version.h"
#include "system/system.h"
#include "tools/cli/command_line.h"
#include "tools/cli/companion.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"
#include "tools/gui/server/arguments.h"
#include "tools/gui/server/managed_engine.h"
#include "tools/gui/server/server.h"

namespace qubic::gui {
namespace {

class Gui : public cli::Command {
  void Declare(CLI::App& app) override { arguments_.Declare(app); }

  int Run() override {
    const std::atomic<bool>& interrupt = cli::CatchInterrupt();
    const EngineChoice choice{
        arguments_.engine.value_or(cli::CompanionPath("qubic")),
        arguments_.engine_options, !arguments_.no_book, !arguments_.engine};
    Engines engines{{choice, interrupt}, {choice, interrupt}};
    engines.traits = cli::OrFail(engines.player.Start());
    absl::StatusOr<int> port =
        StartServer(engines, arguments_.port.value_or(kUsualPort));
    if (!port.ok() && !arguments_.port) port = StartServer(engines, 0);
    const std::string address =
        absl::StrCat("http://127.0.0.1:", cli::OrFail(port), "/");
    cli::PrintLine(address);
    if (cli::StderrIsTerminal()) cli::Note("Press Ctrl-C to stop.");
    if (!arguments_.no_open && !os::OpenBrowser(address)) {
      cli::Warn("cannot start a browser; open the address in one yourself");
    }
    while (!interrupt)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    // To stop the server would wait for its clients, and it has nothing to
    // save. The engines end with this process.
    std::_Exit(cli::FinishOutput(cli::kExitDone));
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
