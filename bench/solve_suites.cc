// Solves whole suites: positions settled, mean and worst time, and nodes.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/notation.h"
#include "engine/position_list.h"
#include "protocol/version.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic {
namespace {

class SolveSuites : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("FILE", &files_,
                "Labelled positions (default: the four suites)");
    flags_.Declare(options, "Time limit for each position");
    options.Add("--check-moves", &check_moves_,
                "Also solve, untimed, the position after each returned move");
  }

  int Run() override {
    if (files_.empty()) {
      for (const char* name : {"end", "middle", "early", "opening"}) {
        files_.push_back(absl::StrFormat("%s/positions/suites/%s.txt",
                                         QUBIC_SOURCE_DIR, name));
      }
    }
    const auto solver = NewSolver(flags_);
    if (!solver.ok()) return cli::Fail(solver.status());
    cli::PrintLine(
        "suite           settled   total s   mean ms   worst s       nodes  "
        "wrong");
    for (const std::string& file : files_) {
      const auto suite = ReadPositionList(file);
      if (!suite.ok()) return cli::Fail(suite.status());
      Measure(**solver, file.substr(file.rfind('/') + 1), *suite);
    }
    return exit_status_;
  }

  void Measure(Solver& solver, const std::string& name,
               const std::vector<ListedPosition>& suite) {
    int settled = 0;
    int wrong = 0;
    double total = 0;
    double worst = 0;
    uint64_t nodes = 0;
    for (const ListedPosition& listed : suite) {
      const cli::Stopwatch stopwatch;
      solver.Clear();
      const Solution solution =
          solver.Solve(listed.position, flags_.ToBudget());
      const double seconds = stopwatch.seconds();
      total += seconds;
      worst = std::max(worst, seconds);
      nodes += solution.nodes;
      if (!solution.value.settled()) continue;
      ++settled;
      if (IsRight(solver, listed, solution)) continue;
      ++wrong;
      exit_status_ =
          cli::Fail("wrong value or move for " + ToNotation(listed.position));
    }
    cli::Print(absl::StrFormat("%-13s %4d/%-4d %9.3f %9.3f %9.3f %11d %6d\n",
                               name, settled, suite.size(), total,
                               1000 * total / std::max<size_t>(suite.size(), 1),
                               worst, nodes, wrong));
  }

  bool IsRight(Solver& solver, const ListedPosition& listed,
               const Solution& solution) const {
    const bool labelled = !listed.label.empty() && listed.label != "unknown";
    if (labelled && listed.label != ValueName(solution.value)) return false;
    if (!check_moves_ || solution.move == kNoCell) return true;
    solver.Clear();
    return -solver.Solve(listed.position.After(solution.move)).value ==
           solution.value;
  }

  std::vector<std::string> files_;
  cli::SearchFlags flags_ = {.seconds = 10, .no_book = true};
  bool check_moves_ = false;
  int exit_status_ = cli::kExitDone;
};

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::cli::RunCommandLine(
      argc, argv,
      {.name = "solve_suites",
       .summary = "Solve whole suites, with no book",
       .example = "solve_suites --threads 2"},
      qubic::cli::Make<qubic::SolveSuites>, qubic::Version());
}
