// The solver, the batch solver and the playing search.
#include <chrono>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/game.h"
#include "search/batch_solver.h"
#include "search/move_solver.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "tools/python/binding/module.h"
#include "tools/python/binding/waiting.h"

namespace qubic::python {
namespace {

using SharedSolver = TakingTurns<Solver>;
using SharedSearcher = TakingTurns<Searcher>;
// Seconds and nodes.
using Limit = std::pair<std::optional<double>, std::optional<uint64_t>>;

template <typename Duration>
std::optional<Duration> TimeOf(const Limit& limit) {
  if (!limit.first) return std::nullopt;
  return std::chrono::ceil<Duration>(
      std::chrono::duration<double>(*limit.first));
}

Budget BudgetOf(const Limit& limit, const StopFlag& stop) {
  Budget budget{.stop = &stop};
  budget.nodes = limit.second.value_or(budget.nodes);
  if (const auto time = TimeOf<Clock::duration>(limit)) {
    budget.deadline = Clock::now() + *time;
  }
  return budget;
}

// A copy, as another thread may move on the board once the GIL is released.
Position PositionWithValue(const Game& game) {
  RaiseUnlessOk(CheckHasResult(game.position()));
  return game.position();
}

SolverOptions SolverOptionsOf(int threads, size_t hash_megabytes, bool book) {
  return {
      .hash_bytes = hash_megabytes << 20, .threads = threads, .use_book = book};
}

Cell ProvenMove(const Solution& solution) {
  return solution.value.settled() ? solution.move : kNoCell;
}

// In the order of the fields of _Proof in qubic/solver.py.
py::tuple Solve(SharedSolver& shared, const Game& game, const Limit& limit,
                bool distance) {
  const Position position = PositionWithValue(game);
  Solution found;
  shared.Use([&](Solver& solver, const StopFlag& stop) {
    const Budget budget = BudgetOf(limit, stop);
    found = distance ? solver.Measure(position, budget)
                     : solver.Solve(position, budget);
  });
  std::optional<std::string> move;
  if (ProvenMove(found) != kNoCell) move = CellName(found.move);
  return py::make_tuple(ValueName(found.value), ValueName(found.value.at_least),
                        ValueName(found.value.at_most), move, found.nodes,
                        found.distance.at_least, found.distance.within);
}

// Each legal move, its value and its exact distance.
py::list SolveMoves(SharedSolver& shared, const Game& game, const Limit& limit,
                    bool distance) {
  const Position position = PositionWithValue(game);
  SolvedPosition solved{position};
  shared.Use([&](Solver& solver, const StopFlag& stop) {
    MoveSolver moves(solver, position);
    const Budget budget = BudgetOf(limit, stop);
    distance ? moves.Measure(budget) : moves.Solve(budget);
    for (const Cell move : CellsOf(position.legal_moves())) {
      solved.moves[move] = moves.value(move);
      solved.distances[move] = moves.distance(move);
    }
  });
  py::list list;
  for (const Cell move : CellsOf(position.legal_moves())) {
    list.append(py::make_tuple(CellName(move), ValueName(solved.moves[move]),
                               solved.distances[move].exact()));
  }
  return list;
}

// A row of the table in qubic/arrays.py. A position has one for each cell, and
// then its own.
struct Label {
  Value at_least;
  Value at_most;
  int8_t distance;
  int8_t move;
};
using Labels = Label[kCellCount + 1];

void Record(const SolvedPosition& solved, Labels& labels) {
  const auto label = [](ValueRange value, const Distance& distance, Cell move) {
    return Label{value.at_least, value.at_most,
                 static_cast<int8_t>(distance.exact().value_or(-1)),
                 static_cast<int8_t>(move)};
  };
  for (const Cell move : CellsOf(solved.position.legal_moves())) {
    labels[move] = label(solved.moves[move], solved.distances[move], move);
  }
  const Solution& own = solved.solution;
  labels[kCellCount] = label(own.value, own.distance, ProvenMove(own));
}

// Fills `table` as answers come, so that they outlast an interrupt.
void LabelAll(const std::vector<Game>& games, const py::buffer& table,
              const Limit& limit, bool distance, int workers,
              size_t hash_megabytes, bool book) {
  const py::buffer_info memory = table.request(/*writable=*/true);
  if (memory.view()->len != std::ssize(games) * int{sizeof(Labels)} ||
      PyBuffer_IsContiguous(memory.view(), 'C') == 0) {
    throw py::value_error("the table does not fit the positions");
  }
  for (size_t i = 0; i < games.size(); ++i) {
    const absl::Status status = CheckHasResult(games[i].position());
    if (status.ok()) continue;
    throw py::value_error("position " + std::to_string(i) + ": " +
                          std::string(status.message()));
  }
  BatchOptions options{.workers = workers,
                       .solver = SolverOptionsOf(1, hash_megabytes, book),
                       .every_move = true,
                       .time = TimeOf<Clock::duration>(limit),
                       .distance = distance};
  options.nodes = limit.second.value_or(options.nodes);
  absl::Status status;
  Await([&](const StopFlag& stop) {
    options.stop = &stop;
    auto* next = static_cast<Labels*>(memory.ptr);
    const auto record = [&next](const SolvedPosition& solved) {
      Record(solved, *next++);
      return true;
    };
    const auto batch = BatchSolver::Create(options);
    status = batch.status();
    if (!status.ok()) return;
    for (const Game& game : games) {
      if (!(*batch)->Add(game.position(), record)) break;
    }
    status = (*batch)->Finish();
  });
  RaiseUnlessOk(status);
}

std::unique_ptr<SharedSolver> NewSolver(int threads, size_t hash_megabytes,
                                        bool book) {
  return std::make_unique<SharedSolver>([=] {
    return ValueOrRaise(
        Solver::Create(SolverOptionsOf(threads, hash_megabytes, book)));
  });
}

std::unique_ptr<SharedSearcher> NewSearcher(int level, int threads,
                                            int hash_megabytes, bool book,
                                            uint64_t seed) {
  return std::make_unique<SharedSearcher>([=] {
    auto searcher = std::make_unique<Searcher>();
    RaiseUnlessOk(searcher->SetOptions({.hash_megabytes = hash_megabytes,
                                        .threads = threads,
                                        .own_book = book,
                                        .skill_level = level,
                                        .seed = seed}));
    return searcher;
  });
}

// The `count` best moves, as the fields of Variation in qubic/engine.py.
py::list Search(SharedSearcher& shared, const Game& game, const Limit& limit,
                std::optional<int> depth, int count) {
  const Position position = PositionWithValue(game);
  SearchLimits limits;
  limits.depth = depth;
  limits.nodes = limit.second;
  limits.move_time = TimeOf<Milliseconds>(limit);
  SearchReport report;
  absl::Status status;
  shared.Use([&](Searcher& searcher, const StopFlag& stop) {
    SearchOptions options = searcher.options();
    options.multi_pv = count;
    status = searcher.SetOptions(options);
    // A searcher watches no flag, but has to be told.
    auto search = std::async(std::launch::async,
                             [&] { return searcher.Search(position, limits); });
    while (search.wait_for(kPollInterval) != std::future_status::ready) {
      if (stop) searcher.Stop();
    }
    report = search.get();
  });
  RaiseUnlessOk(status);
  py::list list;
  for (const Variation& variation : report.variations) {
    list.append(py::make_tuple(
        CellName(variation.move()), ValueName(variation.score.value()),
        variation.score.centipawns(), CellNames(variation.pv)));
  }
  return list;
}

template <typename Tool>
void Clear(TakingTurns<Tool>& shared) {
  shared.Use([](Tool& tool, const StopFlag&) { tool.Clear(); });
}

}  // namespace

void BindSearches(py::module_& core) {
  core.attr("MAX_HASH_MB") = kMaxHashMegabytes;
  core.attr("MAX_THREADS") = kMaxThreads;
  core.attr("MAX_LEVEL") = kMaxSkillLevel;
  py::class_<SharedSolver>(core, "Solver")
      .def(py::init(&NewSolver))
      .def("solve", &Solve)
      .def("solve_moves", &SolveMoves)
      .def("clear", &Clear<Solver>);
  py::class_<SharedSearcher>(core, "Searcher")
      .def(py::init(&NewSearcher))
      .def("search", &Search)
      .def("clear", &Clear<Searcher>);
  core.def("label", &LabelAll);
}

}  // namespace qubic::python
