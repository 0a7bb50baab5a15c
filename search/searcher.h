// The one way in to the playing search: alpha-beta, solver, book and clock.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>

#include "absl/status/status.h"
#include "engine/position.h"
#include "search/search_limits.h"
#include "search/search_options.h"
#include "search/search_report.h"

namespace qubic {

// Any may be empty. They run one at a time, on the thread that called Search or
// that Start began, and may call Stop and PonderHit but nothing else of the
// Searcher.
struct SearchCallbacks {
  // After each depth and each move settled, and every second or so in between.
  std::function<void(const SearchReport&)> on_progress;
  // Exactly once, last, with a report that on_progress has not been given.
  std::function<void(const SearchReport&)> on_finish;
  // First. From then on, Stop and PonderHit apply to this search.
  std::function<void()> on_begin{};
};

// Stop and PonderHit may be called from any thread at any time. The
// rest is for one thread at a time, and first waits for a running search.
// With one thread and no time limit, the same calls give the same results.
// Short of memory, a search makes do with less and says so in its report. Only
// if nothing will do is there a std::bad_alloc.
class Searcher {
 public:
  // Allocates no table and starts no thread until a search needs it.
  Searcher();
  // Stops a running search, and waits for it.
  ~Searcher();

  const SearchOptions& options() const;
  // Changes nothing if a value is out of range or the memory cannot be had.
  absl::Status SetOptions(const SearchOptions& wanted);
  // Forgets all that earlier searches learned.
  void Clear();

  // Returns at once; the search runs on a thread of its own.
  void Start(const Position& position, const SearchLimits& limits,
             SearchCallbacks callbacks);
  // Searches on the calling thread, and returns the last report.
  SearchReport Search(const Position& position, const SearchLimits& limits,
                      const SearchCallbacks& callbacks = {});

  // Asks the running search to end with its best move, and does not wait. Does
  // nothing when idle. Sound right after Start.
  void Stop();
  // The move pondered on was played: the search goes on under its limits.
  void PonderHit();
  // Returns once on_finish has.
  void Wait();
  // Whether Wait would return at once, after waiting up to `time` for that.
  bool EndsWithin(Milliseconds time) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
  std::future<void> running_;  // Last, since its end waits for the search.
};

struct BenchResult {
  uint64_t nodes = 0;  // The same on every run, processor and compiler.
  std::chrono::microseconds elapsed{0};
  // The parts of `nodes`.
  uint64_t alpha_beta_nodes = 0;
  uint64_t solver_nodes = 0;
  uint64_t whole_search_nodes = 0;
};

// Runs the alpha-beta alone, the solver alone and the whole search on fixed
// positions, on one thread. Short of memory, it throws std::bad_alloc.
BenchResult RunBench();

}  // namespace qubic
