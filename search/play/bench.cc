// RunBench: a node count for each search, which any change to it alters.
#include <chrono>
#include <new>

#include "search/alpha_beta/alpha_beta.h"
#include "search/alpha_beta/score_table.h"
#include "search/analysis/root_moves.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "search/teaching/quiet_games.h"

namespace qubic {
namespace {

constexpr int kMegabytes = 4;
constexpr size_t kTableBytes = size_t{kMegabytes} << 20;

uint64_t AlphaBetaNodes() {
  constexpr int kDepth = 7;
  const auto table = ScoreTable::Create(kTableBytes);
  if (!table.ok()) throw std::bad_alloc();
  AlphaBeta alpha_beta(**table);
  QuietGames games(1);
  uint64_t nodes = 0;
  for (const int marks : {0, 2, 4, 6, 9, 12, 15, 18, 22, 26, 30, 36}) {
    const Position position = games.Next(marks);
    (*table)->Clear();
    alpha_beta.Begin(position);
    RootMoves root(position, position.empty(), 1);
    while (alpha_beta.depth() < kDepth) alpha_beta.Deepen(root, {});
    nodes += alpha_beta.nodes();
  }
  return nodes;
}

uint64_t SolverNodes() {
  const auto solver =
      Solver::Create({.hash_bytes = kTableBytes, .use_book = false});
  if (!solver.ok()) throw std::bad_alloc();
  QuietGames games(2);
  for (int marks = 4; marks <= 36; ++marks) {
    (*solver)->Clear();
    (*solver)->Solve(games.Next(marks), {.nodes = 10'000});
  }
  return (*solver)->total_nodes();
}

// A depth limits all the searches, without fixing their count.
uint64_t WholeSearchNodes() {
  Searcher searcher;
  if (!searcher.SetOptions({.hash_megabytes = kMegabytes}).ok())
    throw std::bad_alloc();
  SearchLimits limits;
  limits.depth = 4;
  QuietGames games(3);
  uint64_t nodes = 0;
  for (int marks = 1; marks <= 31; marks += 3) {
    searcher.Clear();
    const SearchReport report = searcher.Search(games.Next(marks), limits);
    if (!report.shortage.empty()) throw std::bad_alloc();
    nodes += report.nodes;
  }
  return nodes;
}

}  // namespace

BenchResult RunBench() {
  const Clock::time_point start = Clock::now();
  BenchResult result;
  result.alpha_beta_nodes = AlphaBetaNodes();
  result.solver_nodes = SolverNodes();
  result.whole_search_nodes = WholeSearchNodes();
  result.nodes =
      result.alpha_beta_nodes + result.solver_nodes + result.whole_search_nodes;
  result.elapsed = std::chrono::duration_cast<std::chrono::microseconds>(
      Clock::now() - start);
  return result;
}

}  // namespace qubic
