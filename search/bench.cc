// RunBench. It leaves the solver out, which has benchmarks of its own.
#include <array>
#include <chrono>

#include "search/alpha_beta.h"
#include "search/quiet_games.h"
#include "search/root_moves.h"
#include "search/score_table.h"
#include "search/searcher.h"

namespace qubic {
namespace {

constexpr std::array kMarks = {0, 2, 4, 6, 9, 12, 15, 18, 22, 26, 30, 36};
constexpr int kDepth = 7;
constexpr size_t kTableBytes = size_t{4} << 20;

}  // namespace

BenchResult RunBench() {
  BenchResult result;
  const auto table = ScoreTable::Create(kTableBytes);
  if (!table.ok()) return result;
  AlphaBeta alpha_beta(**table);
  QuietGames games(1);
  for (const int marks : kMarks) {
    const Position position = games.Next(marks);
    const Clock::time_point start = Clock::now();
    (*table)->Clear();
    (*table)->BeginSearch(Budget().nodes);
    alpha_beta.Begin(position, 1, std::nullopt);
    RootMoves root(position, position.empty(), 1);
    for (int depth = 1; depth <= kDepth; ++depth) {
      alpha_beta.Search(root, depth, {});
    }
    result.nodes += alpha_beta.nodes();
    result.elapsed += std::chrono::duration_cast<std::chrono::microseconds>(
        Clock::now() - start);
  }
  return result;
}

}  // namespace qubic
