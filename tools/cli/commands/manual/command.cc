// qubic manual: the man page and the bash completion, made from the registered
// subcommands. The build runs it; see cmake/install.cmake.
#include "tools/cli/command.h"

#include <string>

#include "tools/cli/commands/manual/manual.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"

namespace qubic::manual {
namespace {

class Manual : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("KIND", kind_, "What to write")
        ->transform(CLI::IsMember({"man", "bash"}, CLI::ignore_case))
        ->required();
    app.add_option("--out", out_, "Where to write it")->type_name("FILE");
  }

  int Run() override {
    const absl::Status status = cli::WriteFileAtomically(
        out_, kind_ == "man" ? ManPage() : Completion());
    return status.ok() ? cli::kExitDone : cli::Fail(status);
  }

  std::string kind_;
  std::string out_ = "-";
};

const cli::Registration kManual(
    {.name = "manual",
     .summary = "Write the man page or the bash completion",
     .example = "qubic manual man | man -l -",
     .hidden = true},
    cli::Make<Manual>);

}  // namespace
}  // namespace qubic::manual
