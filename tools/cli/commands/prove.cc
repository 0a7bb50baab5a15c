// qubic prove: writes a certificate of a position's value.
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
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
    const std::optional<Position> position = LoadPositionWithValue(input_);
    if (!position) return FailureStatus(input_);
    const absl::Status usable = cli::CheckOutput(out_, input_.file());
    if (!usable.ok()) return cli::Fail(usable);
    const auto solver = NewSolver(flags_, /*for_proofs=*/true);
    if (!solver.ok()) return cli::Fail(solver.status());
    const cli::Stopwatch stopwatch;
    Solution solution;
    const ValueRange& value = solution.value;
    absl::StatusOr<std::string> certificate;
    {
      const SolverProgress progress(**solver);
      solution = flags_.distance
                     ? (*solver)->Measure(*position, flags_.ToBudget())
                     : (*solver)->Solve(*position, flags_.ToBudget());
      Claim claim{*position, value};
      if (flags_.distance && value.decisive() && !position->finished()) {
        claim.horizon = solution.distance.exact();
        claim.exact = true;
      }
      certificate =
          value.settled() && claim.exact == claim.horizon.has_value()
              ? CertifyUntilInterrupted(**solver, claim)
              : absl::CancelledError(cli::Interrupted() ? "interrupted"
                                                        : "out of time");
    }
    const absl::Status status =
        certificate.ok() ? cli::WriteFileAtomically(out_, *certificate)
                         : certificate.status();
    if (value.settled() && out_ != "-") {
      cli::Json json = cli::Json::object(
          {{"value", ValueName(value)}, {"position", ToNotation(*position)}});
      if (flags_.distance)
        json.update(cli::DistanceJson(value, solution.distance));
      if (status.ok()) json["bytes"] = certificate->size();
      json["nodes"] = (*solver)->total_nodes();
      json["seconds"] = stopwatch.seconds();
      if (json_) {
        cli::PrintJson(json);
      } else {
        cli::PrintLine(absl::StrCat(cli::ValueWords(value, solution.distance),
                                    " ", ToNotation(*position)));
      }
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
