// How often a quick move keeps the value of the suites' won and drawn
// positions.
//
//   keep_value [MILLISECONDS]
//
// Each search starts with empty tables and no book. A separate solver then
// judges its move, and the moves that fail go to stderr.
#include <cstdio>
#include <map>
#include <string>

#include "absl/strings/numbers.h"
#include "engine/notation.h"
#include "engine/position_list.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "tools/cli/console.h"

namespace qubic {
namespace {

struct Tally {
  int positions = 0;
  int kept = 0;
  int unjudged = 0;

  void Add(const Tally& other) {
    positions += other.positions;
    kept += other.kept;
    unjudged += other.unjudged;
  }
};

Tally Judge(Solver& judge, const ListedPosition& listed, Cell move) {
  const Value value = listed.label == "win" ? Value::kWin : Value::kDraw;
  const ValueRange reached =
      -judge
           .Decide(listed.position.After(move),
                   value == Value::kWin ? Goal::kAvoidLoss : Goal::kWin,
                   {.deadline = Clock::now() + std::chrono::seconds(5)})
           .value;
  if (reached.at_least >= value) return {1, 1, 0};
  const bool unjudged = reached.at_most >= value;
  cli::Note(ToNotation(listed.position) + " " + listed.label + ": " +
            CellName(move) + (unjudged ? " was not judged" : " loses it"));
  return {1, 0, unjudged ? 1 : 0};
}

void PrintRows(const char* suite, const std::map<std::string, Tally>& tallies) {
  for (const auto& [label, tally] : tallies) {
    std::printf("%-8s %-5s %9d %5d %8d %6.1f%%\n", suite, label.c_str(),
                tally.positions, tally.kept, tally.unjudged,
                100.0 * tally.kept / tally.positions);
  }
}

int Measure(Milliseconds time) {
  auto judge = Solver::Create({.threads = 2});
  if (!judge.ok()) return cli::Fail(judge.status());
  Searcher searcher;
  SearchLimits limits;
  limits.move_time = time;
  std::map<std::string, Tally> totals;
  std::puts("suite    value positions  kept unjudged  share");
  for (const char* suite : {"end", "middle", "early", "opening"}) {
    const auto list = ReadPositionList(
        std::string(QUBIC_SOURCE_DIR "/positions/suites/") + suite + ".txt");
    if (!list.ok()) return cli::Fail(list.status());
    std::map<std::string, Tally> tallies;
    for (const ListedPosition& listed : *list) {
      if (listed.label != "win" && listed.label != "draw") continue;
      searcher.Clear();
      const Cell move = searcher.Search(listed.position, limits).best_move();
      const Tally tally = Judge(**judge, listed, move);
      tallies[listed.label].Add(tally);
      totals[listed.label].Add(tally);
    }
    PrintRows(suite, tallies);
  }
  PrintRows("all", totals);
  return cli::kExitDone;
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  int milliseconds = 10;
  if (argc > 2 || (argc == 2 && !absl::SimpleAtoi(argv[1], &milliseconds))) {
    qubic::cli::Note("usage: keep_value [MILLISECONDS]");
    return qubic::cli::kExitUsage;
  }
  return qubic::Measure(qubic::Milliseconds(milliseconds));
}
