// qubic gui: hands over to the companion program, tools/gui/.
#include "tools/cli/command.h"
#include "tools/cli/command_line.h"
#include "tools/cli/companion.h"
#include "tools/gui/server/arguments.h"

namespace qubic::gui {
namespace {

class HandOver : public cli::Command {
  void Declare(CLI::App& app) override { arguments_.Declare(app); }

  int Run() override {
    const std::vector<std::string>& words = cli::Arguments();
    return cli::ExecCompanion("qubic-gui", {words.begin() + 1, words.end()});
  }

  Arguments arguments_;
};

const cli::Registration kGui(kCommandInfo, cli::Make<HandOver>);

}  // namespace
}  // namespace qubic::gui
