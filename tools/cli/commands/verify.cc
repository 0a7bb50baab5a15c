// qubic verify: hands a certificate to the checker, tools/verify/.
#include <string>
#include <vector>

#include "engine/notation.h"
#include "tools/cli/command.h"
#include "tools/cli/companion.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"

namespace qubic {
namespace {

class Verify : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("PROOF", proof_, "The certificate; - is stdin")->required();
    input_.Declare(app, "--position");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    std::vector<std::string> arguments = {
        proof_.starts_with('-') && proof_ != "-" ? "./" + proof_ : proof_};
    if (json_) arguments.emplace_back("--json");
    if (input_.given()) {
      arguments.insert(arguments.end(),
                       {"--fen", ToNotation(input_.Load().position())});
    }
    return cli::ExecCompanion("qubic-verify", arguments);
  }

  std::string proof_;
  cli::PositionInput input_;
  bool json_ = false;
};

const cli::Registration kVerify(
    {.name = "verify",
     .summary = "Check a certificate with the independent checker",
     .details = "Runs qubic-verify. Its last line is the value and the "
                "position, or the\n"
                "first flaw with exit status 1. --position or --fen also "
                "demands that\n"
                "the certificate is for that position.",
     .example = "qubic verify board.proof --position positions/board.txt"},
    cli::Make<Verify>);

}  // namespace
}  // namespace qubic
