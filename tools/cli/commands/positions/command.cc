// qubic positions: positions for data sets and exercises.
#include "tools/cli/command.h"

#include "tools/cli/commands/positions/maker.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"

namespace qubic::positions {
namespace {

class Positions : public cli::Command {
  void Declare(CLI::App& app) override {
    maker_.Declare(app);
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    maker_.Check();
    const auto print = [this](const Sheets& sheets) {
      return cli::PrintResult(json_, sheets.json, sheets.line);
    };
    const absl::Status status =
        maker_.Make(cli::CatchInterrupt(), {print, cli::ShowProgress});
    if (cli::Interrupted()) return cli::kExitInterrupted;
    // Lost output is reported on the way out.
    if (status.ok() || absl::IsCancelled(status)) return cli::kExitDone;
    return cli::Fail(status);
  }

  Maker maker_;
  bool json_ = false;
};

const cli::Registration kPositions(
    {.name = "positions",
     .summary = "Make positions for data sets and exercises",
     .details =
         "Prints unfinished positions in one-line notation, no two the same\n"
         "under symmetry: a sample from plausible games, or with --plies all\n"
         "there are. Several themes take turns.\n"
         "\n"
         "  win       the mover can complete a line\n"
         "  block     the opponent threatens to complete a line\n"
         "  force     the mover can make two threats at once\n"
         "  sequence  the mover wins by threats alone\n"
         "  quiet     only one move wins, and not by threats alone\n"
         "  hold      there is no threat, and only one move draws\n"
         "  game      move lists to replay, half with moves to be ignored",
     .example = "qubic positions --count 1000 | qubic solve --moves --nodes "
                "200000 --json\n"
                "qubic positions --theme sequence --length 4 --count 20 --out "
                "exercises\n"
                "qubic positions --theme win,block,force --pure --out set "
                "--answers key"},
    cli::Make<Positions>);

}  // namespace
}  // namespace qubic::positions
