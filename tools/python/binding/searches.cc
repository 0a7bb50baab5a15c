// Forced sequences, the solver, the batch solver and the playing search. No
// position has a line for both sides, except that of a sequence.
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "search/batch_solver.h"
#include "search/move_solver.h"
#include "search/searcher.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "system/system.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {
namespace {

template <typename Duration>
std::optional<Duration> TimeOf(const Limit& limit) {
  if (limit.seconds < 0) return std::nullopt;
  return std::chrono::ceil<Duration>(
      std::chrono::duration<double>(limit.seconds));
}

Budget BudgetOf(const Limit& limit) {
  Budget budget{.nodes = limit.nodes, .stop = &limit.stop};
  if (const auto time = TimeOf<Clock::duration>(limit)) {
    budget.deadline = Clock::now() + *time;
  }
  return budget;
}

SolverOptions SolverOptionsOf(int threads, size_t hash_megabytes, bool book) {
  return {
      .hash_bytes = hash_megabytes << 20, .threads = threads, .use_book = book};
}

Cell ProvenMove(const Solution& solution) {
  return solution.value.settled() ? solution.move : kNoCell;
}

}  // namespace

struct SearcherTool : Tool {
  void Clear() override { searcher.Clear(); }
  Searcher searcher;
};

// A row of the table in qubic/arrays.py. A position has one for each cell, and
// then its own.
struct Label {
  Value at_least;
  Value at_most;
  int8_t distance;
  int8_t move;

  static Label Of(ValueRange value, const Distance& moves_left, Cell cell) {
    return {value.at_least, value.at_most,
            static_cast<int8_t>(moves_left.exact().value_or(-1)),
            static_cast<int8_t>(cell)};
  }
};

QUBIC_EXPORT int qubic_usable_cores() { return os::UsableCores(); }

// "?" if the limit came first.
QUBIC_EXPORT char* qubic_sequence(const Limit* limit, const Marks* marks) {
  return Reply([&] {
    const auto found = ShortestSequence(marks->position(), BudgetOf(*limit));
    return found ? absl::StrJoin(CellNames(*found), " ") : "?";
  });
}

QUBIC_EXPORT char* qubic_new_solver(Tool** made, int threads,
                                    int hash_megabytes, bool book) {
  return Reply([&] {
    auto tool = std::make_unique<SolverTool>();
    tool->solver =
        OrFail(Solver::Create(SolverOptionsOf(threads, hash_megabytes, book)));
    *made = tool.release();
  });
}

// The fields of _Proof in qubic/solver.py, with -1 for none.
QUBIC_EXPORT char* qubic_solve(SolverTool* tool, const Limit* limit,
                               const Marks* marks, bool distance) {
  return Reply([&] {
    const Budget budget = BudgetOf(*limit);
    const Solution found =
        distance ? tool->solver->Measure(marks->position(), budget)
                 : tool->solver->Solve(marks->position(), budget);
    return absl::StrCat(ValueName(found.value), " ",
                        ValueName(found.value.at_least), " ",
                        ValueName(found.value.at_most), " ", ProvenMove(found),
                        " ", found.nodes, " ", found.distance.at_least, " ",
                        found.distance.within.value_or(-1));
  });
}

// Best play from `move` on, in a win or a loss with that exact distance.
QUBIC_EXPORT char* qubic_best_line(SolverTool* tool, const Limit* limit,
                                   const Marks* marks, bool wins, Cell move,
                                   int distance) {
  return Reply([&] {
    const Value value = wins ? Value::kWin : Value::kLoss;
    const Solution known{.value = {value, value},
                         .move = move,
                         .distance = Distance::Exactly(distance)};
    return absl::StrJoin(CellNames(tool->solver->BestLine(
                             marks->position(), known, BudgetOf(*limit))),
                         " ");
  });
}

// A line for each legal move: it, its value, and its exact distance or 0.
QUBIC_EXPORT char* qubic_solve_moves(SolverTool* tool, const Limit* limit,
                                     const Marks* marks, bool distance) {
  return Reply([&] {
    MoveSolver moves(*tool->solver, marks->position());
    const Budget budget = BudgetOf(*limit);
    distance ? moves.Measure(budget) : moves.Solve(budget);
    std::string text;
    for (const Cell move : CellsOf(marks->position().legal_moves())) {
      absl::StrAppend(&text, CellName(move), " ", ValueName(moves.value(move)),
                      " ", moves.distance(move).exact().value_or(0), "\n");
    }
    return text;
  });
}

// Fills `table` as answers come, so that they outlast an interrupt. It checks
// the positions itself.
QUBIC_EXPORT char* qubic_label(const Limit* limit, size_t count,
                               const Marks* positions, Label* table,
                               bool distance, int workers, int hash_megabytes,
                               bool book) {
  return Reply([&] {
    for (size_t i = 0; i < count; ++i) {
      const absl::Status status = CheckHasResult(positions[i].position());
      if (!status.ok())
        cli::FailAt({}, absl::StrCat("position ", i, ": ", status.message()));
    }
    const auto record = [&table](const SolvedPosition& solved) {
      for (const Cell move : CellsOf(solved.position.legal_moves())) {
        table[move] =
            Label::Of(solved.moves[move], solved.distances[move], move);
      }
      const Solution& own = solved.solution;
      table[kCellCount] = Label::Of(own.value, own.distance, ProvenMove(own));
      table += kCellCount + 1;
      return true;
    };
    const auto batch = OrFail(
        BatchSolver::Create({.workers = workers,
                             .solver = SolverOptionsOf(1, hash_megabytes, book),
                             .every_move = true,
                             .time = TimeOf<Clock::duration>(*limit),
                             .nodes = limit->nodes,
                             .stop = &limit->stop,
                             .distance = distance}));
    for (size_t i = 0; i < count; ++i) {
      if (!batch->Add(positions[i].position(), record)) break;
    }
    OrFail(batch->Finish());
  });
}

QUBIC_EXPORT char* qubic_new_searcher(Tool** made, int level, int threads,
                                      int hash_megabytes, bool book) {
  return Reply([&] {
    auto tool = std::make_unique<SearcherTool>();
    OrFail(tool->searcher.SetOptions({.hash_megabytes = hash_megabytes,
                                      .threads = threads,
                                      .own_book = book,
                                      .skill_level = level}));
    *made = tool.release();
  });
}

// A line for each of the `count` best moves: its value, its score, and the play
// from it on. A `depth` of 0 is no limit.
QUBIC_EXPORT char* qubic_search(SearcherTool* tool, const Limit* limit,
                                const Marks* marks, int depth, int count,
                                uint64_t seed) {
  return Reply([&] {
    Searcher& searcher = tool->searcher;
    SearchOptions options = searcher.options();
    options.multi_pv = count;
    options.seed = seed;
    OrFail(searcher.SetOptions(options));
    SearchLimits limits;
    limits.move_time = TimeOf<Milliseconds>(*limit);
    if (depth > 0) limits.depth = depth;
    if (limit->nodes != Budget().nodes) limits.nodes = limit->nodes;
    SearchReport report;
    searcher.Start(marks->position(), limits,
                   {{}, [&](const SearchReport& last) { report = last; }});
    // A searcher watches no flag, but has to be told.
    while (!searcher.EndsWithin(Milliseconds(20))) {
      if (limit->stop) searcher.Stop();
    }
    searcher.Wait();
    if (!report.shortage.empty())
      throw cli::Failure{absl::ResourceExhaustedError(report.shortage)};
    std::string text;
    for (const Variation& variation : report.variations) {
      absl::StrAppend(&text, ValueName(variation.score.value()), " ",
                      variation.score.centipawns(), " ",
                      absl::StrJoin(CellNames(variation.pv), " "), "\n");
    }
    return text;
  });
}

}  // namespace qubic::python
