// The exact solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/certificate.h"
#include "search/solution.h"
#include "search/value.h"

namespace qubic {

class Dfpn;

struct SolverOptions {
  size_t hash_bytes = size_t{256} << 20;
  int threads = 1;
  // Answer from the built-in winning strategy and opening table.
  bool use_book = true;
  // The table holds no proofs. Without it, a budget for Solve also bounds most
  // of the work of Certify.
  bool use_opening_table = true;
};

// What one call learns stays in the table, so a call that ran out of budget
// can be resumed, and related positions get cheaper. One call at a time.
// With one thread and no deadline, results are repeatable.
class Solver {
 public:
  // Fails if the memory cannot be had. It is touched only as it fills.
  static absl::StatusOr<std::unique_ptr<Solver>> Create(
      const SolverOptions& options = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // What the book and the opening table say, if they are in use. It may include
  // a distance. Every call below begins with this.
  Solution LookUp(const Position& position) const;

  // `position` must not have a line for both sides.
  Solution Solve(const Position& position, const Budget& budget = {});

  // Settles only whether the mover reaches `goal`.
  Solution Decide(const Position& position, Goal goal,
                  const Budget& budget = {});

  // Solves, and then narrows the distance until it is exact.
  Solution Measure(const Position& position, const Budget& budget = {});
  // The second half of that, from what is `known` of `position`. Should that
  // value prove false, the result has no distance, and a value without it.
  Solution Narrow(const Position& position, Solution known,
                  const Budget& budget = {});

  // Both sides' moves to the end of the game, keeping within the solution's
  // bounds: best play, if they are exact. It is empty without an upper bound,
  // and stops short if the budget runs out.
  std::vector<Cell> BestLine(Position position, const Solution& measured,
                             const Budget& budget = {});

  // Settles only whether `winner` wins within `moves` of his own. If so, that
  // gives the value and distance.within. If not, it gives distance.at_least,
  // which counts should he win at all. `move` is what the mover needs for that.
  Solution DecideWithin(const Position& position, Player winner, int moves,
                        const Budget& budget = {});

  // A certificate of what one of the calls above has proven. Right after that
  // call it costs little; what the table has lost is solved again. Fails if the
  // budget runs out, or if the claim is not true.
  absl::StatusOr<std::string> Certify(const Claim& claim,
                                      const Budget& budget = {});

  // For many questions at once: runs `work` on up to threads() threads, each
  // with a solver that shares this one's table and is only for asking. Those
  // that return leave their threads to the rest. One runs on this thread, and
  // the others only if they begin before that one ends.
  void Split(const std::function<void(Solver&)>& work);

  // Forgets everything, in constant time.
  void Clear();
  void set_threads(int threads);
  // A search asks this now and then, from any of its threads, how many more it
  // may use. It does without those that the machine cannot start.
  void set_spare_threads(std::function<int()> spare);
  // How many it would use now. That is one for its first few thousand nodes.
  int threads() const;
  void set_use_book(bool use_book) { use_book_ = use_book; }
  int PermilleFull() const;
  // Nodes since Create. Safe to read from another thread, to show progress.
  uint64_t total_nodes() const;

 private:
  Solver(std::shared_ptr<Dfpn> dfpn, const SolverOptions& options);

  Solution Settle(const Position& position, bool ask_win, bool ask_hold,
                  const Budget& budget);

  std::shared_ptr<Dfpn> dfpn_;
  bool use_book_;
  bool use_opening_table_;
};

}  // namespace qubic
