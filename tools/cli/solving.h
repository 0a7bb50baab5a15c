// What the commands that run the solver directly have in common.
#pragma once

#include <memory>
#include <new>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/game.h"
#include "engine/position.h"
#include "search/solver.h"
#include "search/support/start_thread.h"
#include "tools/cli/console.h"
#include "tools/cli/position_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic {

inline SolverOptions SolverOptionsFor(const cli::SearchFlags& flags) {
  return {.hash_bytes = static_cast<size_t>(flags.hash_megabytes) << 20,
          .use_book = !flags.no_book};
}

inline absl::StatusOr<std::unique_ptr<Solver>> NewSolver(
    const cli::SearchFlags& flags, bool for_proofs = false) {
  SolverOptions options = SolverOptionsFor(flags);
  options.use_opening_table = !for_proofs;
  auto solver = Solver::Create(options);
  if (solver.ok()) (*solver)->set_spare_threads(flags.SpareThreads());
  return solver;
}

// Prints the error and returns nothing for bad input, which includes a board
// where both sides have a line. FailureStatus then gives the exit status.
inline std::optional<Position> LoadPositionWithValue(
    cli::PositionInput& input) {
  const std::optional<Game> game = input.Load();
  if (!game) return std::nullopt;
  const absl::Status status = CheckHasResult(game->position());
  if (status.ok()) return game->position();
  cli::Fail(ErrorAt({input.source()}, std::string(status.message())));
  return std::nullopt;
}

inline int FailureStatus(const cli::PositionInput& input) {
  return input.exit_status() == cli::kExitDone ? cli::kExitFailed
                                               : input.exit_status();
}

// Every failure is a status, so that the caller can still give the value.
inline absl::StatusOr<std::string> CertifyUntilInterrupted(Solver& solver,
                                                           const Claim& claim) {
  try {
    absl::StatusOr<std::string> certificate =
        solver.Certify(claim, {.stop = &cli::CatchInterrupt()});
    if (certificate.ok() || !cli::Interrupted()) return certificate;
    return absl::CancelledError("interrupted");
  } catch (const std::bad_alloc& shortage) {
    return absl::ResourceExhaustedError(ShortageText(shortage));
  }
}

// Says why no `file` is written, and what was found. Returns the exit status.
inline int FailWithValue(const absl::Status& error, const char* file,
                         ValueRange value) {
  cli::Fail(ErrorAt(
      {ErrorPlace(error)},
      absl::StrCat(error.message(), ", so no ", file,
                   " is written; the value is ", cli::ValueWords(value))));
  return cli::Interrupted() ? cli::kExitInterrupted : cli::kExitFailed;
}

// Shows the solver's nodes on a terminal while it lives.
class SolverProgress {
 public:
  explicit SolverProgress(const Solver& solver)
      : progress_([this, &solver] {
          return "Solving: " +
                 cli::Effort(solver.total_nodes(), stopwatch_.seconds());
        }) {}
  ~SolverProgress() { cli::WarnOfRefusedThreads(); }

 private:
  cli::Stopwatch stopwatch_;
  cli::Progress progress_;
};

}  // namespace qubic
