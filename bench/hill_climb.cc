// Hunts for positions that cost the solver most, by moving one mark at a time.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "protocol/version.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic {
namespace {

std::vector<Position> WithAMarkMoved(const Position& position) {
  std::vector<Position> neighbours;
  for (const Cell from : CellsOf(~position.empty())) {
    for (const Cell to : CellsOf(position.empty())) {
      const auto moved = [&](Player player) {
        const Bitboard marks = position.marks(player);
        return Contains(marks, from) ? marks ^ Bit(from) ^ Bit(to) : marks;
      };
      neighbours.emplace_back(moved(Player::kX), moved(Player::kO),
                              position.mover());
    }
  }
  return neighbours;
}

class HillClimb : public cli::Command {
  void Declare(cli::Options& options) override {
    input_.Declare(options);
    flags_.Declare(options, "Time for the whole hunt");
    options.Add("--seed N", &seed_, "Seed of the steps");
  }

  int Run() override {
    const std::optional<Position> start = LoadPositionWithValue(input_);
    if (!start) return FailureStatus(input_);
    if (start->finished() || start->empty() == kAllCells) {
      return cli::Fail("start from an unfinished position with some marks");
    }
    const auto solver = NewSolver(flags_);
    if (!solver.ok()) return cli::Fail(solver.status());
    const Budget budget = flags_.ToBudget();
    std::mt19937_64 random(seed_);
    std::set<Position> tried;
    std::vector<Position> untried = {*start};
    std::optional<uint64_t> most_nodes;
    while (!untried.empty() && !budget.Interrupted()) {
      const Position next = untried.back();
      untried.pop_back();
      if (next.finished() || !tried.insert(Canonical(next).position).second)
        continue;
      (*solver)->Clear();
      const Solution solution = (*solver)->Solve(next, budget);
      if (solution.nodes <= most_nodes) continue;
      most_nodes = solution.nodes;
      cli::PrintLine(absl::StrCat(ToNotation(next), " ",
                                  ValueName(solution.value), " ", *most_nodes));
      untried = WithAMarkMoved(next);
      std::ranges::shuffle(untried, random);
    }
    cli::Note(absl::StrCat("Tried ", tried.size(), " positions. ",
                           budget.Interrupted()
                               ? "Time ran out."
                               : "No neighbour of the last is dearer."));
    return cli::kExitDone;
  }

  cli::PositionInput input_;
  cli::SearchFlags flags_ = {.seconds = 600};
  uint64_t seed_ = 1;
};

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::cli::RunCommandLine(
      argc, argv,
      {.name = "hill_climb",
       .summary = "Print ever dearer positions, with their values and nodes",
       .example = "hill_climb --moves '001 030 111 222 303' --time 60"},
      qubic::cli::Make<qubic::HillClimb>, qubic::Version());
}
