// What the commands that run the solver directly have in common.
#pragma once

#include <memory>
#include <new>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "search/solver.h"
#include "search/support/start_thread.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic {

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

// A solver whose nodes are shown on a terminal while it lives.
class WatchedSolver {
 public:
  explicit WatchedSolver(const cli::SearchFlags& flags, bool for_proofs = false)
      : solver_(cli::OrFail(flags.NewSolver(for_proofs))) {}
  ~WatchedSolver() { cli::WarnOfRefusedThreads(); }

  Solver& operator*() const { return *solver_; }
  Solver* operator->() const { return solver_.get(); }
  double seconds() const { return stopwatch_.seconds(); }

 private:
  std::unique_ptr<Solver> solver_;
  cli::Stopwatch stopwatch_;
  cli::Progress progress_{[this] {
    return "Solving: " + cli::Effort(solver_->total_nodes(), seconds());
  }};
};

}  // namespace qubic
