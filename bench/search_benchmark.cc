// The speed of the playing search, and how soon it heeds Stop.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>

#include "search/alpha_beta/alpha_beta.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "search/support/cpu_path.h"
#include "search/teaching/quiet_games.h"

namespace qubic {
namespace {

void SetRate(benchmark::State& state, uint64_t nodes) {
  state.counters["nodes"] = {static_cast<double>(nodes),
                             benchmark::Counter::kIsRate};
}

// QUBIC_CPU=portable measures that path.
void BenchOnPath(benchmark::State& state) {
  state.SetLabel(CpuPathName());
  uint64_t nodes = 0;
  while (state.KeepRunning()) nodes += RunBench().nodes;
  SetRate(state, nodes);
}
BENCHMARK(BenchOnPath)->Unit(benchmark::kMillisecond);

// Positions that keep both the alpha-beta search and the solver busy.
Position OpenPosition(QuietGames& games) {
  const auto solver =
      *Solver::Create({.hash_bytes = size_t{16} << 20, .use_book = false});
  while (true) {
    const Position position = games.Next(games.Between(2, 12));
    if (!solver->Solve(position, {.nodes = 20000}).value.settled())
      return position;
  }
}

// The arguments are threads and milliseconds. Nodes get costlier as a search
// deepens, so one thread is also given the time to get as far as two.
void AlphaBetaAlone(benchmark::State& state) {
  const auto table = *ScoreTable::Create(size_t{16} << 20);
  AlphaBeta alpha_beta(*table);
  QuietGames games(1);
  uint64_t nodes = 0;
  while (state.KeepRunning()) {
    state.PauseTiming();
    const Position position = OpenPosition(games);
    state.ResumeTiming();
    alpha_beta.Begin(position, static_cast<int>(state.range(0)));
    RootMoves root(position, position.empty(), 1);
    const Budget budget{.deadline =
                            Clock::now() + Milliseconds(state.range(1))};
    while (alpha_beta.depth() < kCellCount && alpha_beta.Deepen(root, budget)) {
    }
    nodes += alpha_beta.nodes();
  }
  SetRate(state, nodes);
}
BENCHMARK(AlphaBetaAlone)
    ->Args({1, 250})
    ->Args({1, 500})
    ->Args({2, 250})
    ->Iterations(8)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

// The argument is the number of threads. Each search is stopped after a
// different time.
void WithSolverUntilStopped(benchmark::State& state) {
  Searcher searcher;
  if (!searcher.SetOptions({.threads = static_cast<int>(state.range(0))})
           .ok()) {
    state.SkipWithError("cannot set the threads");
  }
  QuietGames games(1);
  uint64_t nodes = 0;
  double worst_delay = 0;
  SearchLimits limits;
  limits.infinite = true;
  while (state.KeepRunning()) {
    const Position position = OpenPosition(games);
    searcher.Clear();
    searcher.Start(
        position, limits,
        {nullptr, [&](const SearchReport& report) {
           nodes += report.nodes;
           state.SetIterationTime(
               std::chrono::duration<double>(report.elapsed).count());
         }});
    std::this_thread::sleep_for(Milliseconds(games.Between(1, 400)));
    const Clock::time_point asked = Clock::now();
    searcher.Stop();
    searcher.Wait();
    const std::chrono::duration<double, std::milli> delay =
        Clock::now() - asked;
    worst_delay = std::max(worst_delay, delay.count());
  }
  SetRate(state, nodes);
  state.counters["worst_stop_ms"] = worst_delay;
}
BENCHMARK(WithSolverUntilStopped)
    ->Arg(1)
    ->Arg(2)
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace qubic
