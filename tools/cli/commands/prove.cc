// qubic prove: writes a certificate of a position's value.
#include <string>

#include "engine/notation.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic {
namespace {

class Prove : public cli::Command {
  void Declare(CLI::App& app) override {
    input_.Declare(app);
    app.add_option("--out", out_, "Where to write the certificate; - is stdout")
        ->type_name("PROOF")
        ->required();
    flags_.Declare(app, "Time limit for finding the value (default: none)");
    flags_.DeclareDistance(app);
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    const Position position = input_.LoadWithValue();
    cli::OrFail(cli::CheckOutput(out_, input_.file));
    const WatchedSolver solver(flags_, /*for_proofs=*/true);
    const Solution solution = flags_.distance
                                  ? solver->Measure(position, flags_.ToBudget())
                                  : solver->Solve(position, flags_.ToBudget());
    const ValueRange value = solution.value;
    Claim claim{position, value};
    if (flags_.distance && value.decisive() && !position.finished()) {
      claim.horizon = solution.distance.exact();
      claim.exact = true;
    }
    const absl::StatusOr<std::string> certificate =
        value.settled() && claim.exact == claim.horizon.has_value()
            ? CertifyUntilInterrupted(*solver, claim)
            : absl::CancelledError(cli::Interrupted() ? "interrupted"
                                                      : "out of time");
    const absl::Status status =
        certificate.ok() ? cli::WriteFileAtomically(out_, *certificate)
                         : certificate.status();
    if (value.settled() && out_ != "-") {
      const std::string notation = ToNotation(position);
      cli::Json json = {{"value", ValueName(value)}, {"position", notation}};
      if (flags_.distance)
        json.update(cli::DistanceJson(value, solution.distance));
      if (status.ok()) json["bytes"] = certificate->size();
      json["nodes"] = solver->total_nodes();
      json["seconds"] = solver.seconds();
      cli::PrintResult(
          json_, json,
          cli::ValueWords(value, solution.distance) + " " + notation);
    }
    return status.ok() ? cli::kExitDone
                       : FailWithValue(status, "certificate", value);
  }

  cli::PositionInput input_;
  std::string out_;
  cli::SearchFlags flags_;
  bool json_ = false;
};

const cli::Registration kProve(
    {.name = "prove",
     .summary = "Write a certificate of a position's exact value",
     .details =
         "It holds the winner's strategy, or for a draw one for each side.\n"
         "With --distance it also holds the loser's, to last that long.",
     .example = "qubic prove positions/board.txt --out board.proof"},
    cli::Make<Prove>);

}  // namespace
}  // namespace qubic
