#include "search/batch_solver.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "search/move_solver.h"
#include "search/support/work_queue.h"

namespace qubic {
namespace {

SolvedPosition SolveAfresh(Solver& solver, const Position& position,
                           const BatchOptions& options,
                           const std::atomic<bool>* stop) {
  const Clock::time_point start = Clock::now();
  Budget budget{.nodes = options.nodes, .stop = stop};
  if (options.time) {
    budget.deadline = start + std::min(*options.time, budget.deadline - start);
  }
  solver.Clear();
  SolvedPosition solved{position};
  if (options.every_move) {
    MoveSolver moves(solver, position);
    options.distance ? moves.Measure(budget) : moves.Solve(budget);
    solved.solution = moves.solution();
    for (const Cell move : CellsOf(position.legal_moves())) {
      solved.moves[move] = moves.value(move);
      solved.distances[move] = moves.distance(move);
    }
  } else {
    solved.solution = options.distance ? solver.Measure(position, budget)
                                       : solver.Solve(position, budget);
  }
  solved.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return solved;
}

}  // namespace

struct BatchSolver::State {
  BatchOptions options;
  std::vector<std::unique_ptr<Solver>> solvers;
  WorkQueue queue{static_cast<int>(solvers.size()), options.shared_threads,
                  options.stop};
};

absl::StatusOr<std::unique_ptr<BatchSolver>> BatchSolver::Create(
    const BatchOptions& options) {
  std::vector<std::unique_ptr<Solver>> solvers(
      WorkersThatFit(options.workers, options.solver.hash_bytes));
  for (std::unique_ptr<Solver>& solver : solvers) {
    auto made = Solver::Create(options.solver);
    if (!made.ok()) return made.status();
    solver = *std::move(made);
  }
  return std::unique_ptr<BatchSolver>(new BatchSolver(
      std::unique_ptr<State>(new State{options, std::move(solvers)})));
}

BatchSolver::BatchSolver(std::unique_ptr<State> state)
    : state_(std::move(state)) {}

BatchSolver::~BatchSolver() = default;

bool BatchSolver::Add(const Position& position, Receiver receiver) {
  return state_->queue.Add(
      [&state = *state_, position, receiver = std::move(receiver)](
          const WorkQueue::Worker& worker) mutable {
        Solver& solver = *state.solvers[worker.index];
        solver.set_spare_threads(worker.spare_threads);
        return std::bind_front(
            std::move(receiver),
            SolveAfresh(solver, position, state.options, worker.stop));
      });
}

bool BatchSolver::AddStep(std::function<bool()> step) {
  return state_->queue.AddStep(std::move(step));
}

absl::Status BatchSolver::Finish() { return state_->queue.Finish(); }

uint64_t BatchSolver::total_nodes() const {
  uint64_t total = 0;
  for (const auto& solver : state_->solvers) total += solver->total_nodes();
  return total;
}

}  // namespace qubic
