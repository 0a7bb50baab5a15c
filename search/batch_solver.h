// Solves a stream of positions, several at a time, and answers in order.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/solver.h"
#include "search/value.h"

namespace qubic {

struct BatchOptions {
  // How many positions at a time, if the machine has the room. Each has a
  // solver with these options.
  int workers = 1;
  SolverOptions solver{};
  bool every_move = false;
  // For each position, from when its turn comes.
  std::optional<Clock::duration> time{};
  uint64_t nodes = std::numeric_limits<uint64_t>::max();
  // Once this is raised, the positions in hand are answered with what is known,
  // or else the next one is, and the rest are dropped.
  const std::atomic<bool>* stop = nullptr;
  bool distance = false;  // Measure wins and losses, within the same limits.
  // Of this many threads, those without a position help with the ones in hand.
  // Nodes and moves then vary from run to run.
  int shared_threads = 0;
};

struct SolvedPosition {
  Position position;
  Solution solution{};
  // With every_move: of each legal move, for the player who makes it.
  std::array<ValueRange, kCellCount> moves{};
  double seconds = 0;
  std::array<Distance, kCellCount> distances{};  // Of the moves, if asked for.
};

// Each position starts with an empty table, so under a node limit the results
// do not depend on the number of workers. For one thread at a time.
class BatchSolver {
 public:
  // Receivers run in the order in which they were added, one at a time, on any
  // thread. One that returns false is the last. They must not throw.
  using Receiver = std::function<bool(const SolvedPosition&)>;

  // One worker needs no thread: it does its work inside Add. Any number of
  // them answers a lone position, however early the stop comes.
  static absl::StatusOr<std::unique_ptr<BatchSolver>> Create(
      const BatchOptions& options);
  // Drops what is not yet answered.
  ~BatchSolver();

  // Waits while too many are unanswered, which keeps the memory constant.
  // False once the batch has stopped. `position` has no line for both sides.
  bool Add(const Position& position, Receiver receiver);
  // The same for a step that needs no solving, such as a message.
  bool AddStep(std::function<bool()> step);
  // Waits for the answers. Fails if memory ran out.
  absl::Status Finish();

  // Safe to read from another thread, to show progress.
  uint64_t total_nodes() const;

 private:
  struct State;
  explicit BatchSolver(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace qubic
