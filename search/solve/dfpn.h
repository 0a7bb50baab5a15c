// Parallel depth-first proof-number search (df-pn), on one question at a time.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <utility>
#include <vector>

#include "search/budget.h"
#include "search/guide/guide_weights.h"
#include "search/solve/proof_round.h"
#include "search/solve/proof_state.h"
#include "search/solve/proof_table.h"
#include "search/support/helper_threads.h"

namespace qubic {

class Dfpn {
 public:
  // After a Clear, one thread does this many nodes. So an easy position starts
  // no thread, and has the same answer on every run.
  static constexpr uint64_t kNodesAlone = 5000;

  // A `trainee` takes the place of both built-in guides.
  explicit Dfpn(std::shared_ptr<ProofTable> table,
                const GuideWeights* trainee = nullptr)
      : table_(std::move(table)), trainee_(trainee) {}

  // Works until `question` is answered, one of its proof numbers reaches its
  // threshold, or the budget runs out. Neither side may have a line.
  ProofState Search(const Question& question, const Budget& budget = {},
                    ProofNumbers thresholds = {kNever, kNever});

  // Runs `work` on several threads at once, each with a *lane*: a search of its
  // own in this one's table. A lane that returns leaves its threads to the
  // rest.
  void Split(const std::function<void(std::shared_ptr<Dfpn>)>& work);

  void Clear();
  void set_threads(int threads) { threads_ = threads; }
  // A search asks now and then how many more threads it may use.
  void set_spare_threads(std::function<int()> spare) {
    spare_threads_ = std::move(spare);
  }
  // How many it would use now.
  int threads() const;
  const ProofTable& table() const { return *table_; }
  const GuideWeights& guide(bool bounded) const {
    return trainee_ != nullptr ? *trainee_ : BuiltInGuide(bounded);
  }
  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  int Muster(int wanted);
  uint64_t RoundLength(uint64_t spent, int running) const;
  uint64_t MakeRoom(const Budget& budget);
  ProofState RunRound(ProofRound& round, int threads);

  std::shared_ptr<ProofTable> table_;
  const GuideWeights* trainee_;
  int threads_ = 1;
  std::function<int()> spare_threads_;
  uint64_t alone_until_ = kNodesAlone;
  std::vector<std::unique_ptr<ProofWorker>> workers_;

  std::vector<std::shared_ptr<Dfpn>> lanes_;
  Dfpn* whole_ = nullptr;  // Of a lane.
  // The lanes share this for their rounds, and take it alone to grow the table.
  std::shared_mutex growth_;
  std::atomic<int64_t> nodes_until_growth_ = 0;

  std::optional<HelperThreads> helpers_{std::in_place};
  alignas(64) std::atomic<uint64_t> nodes_ = 0;
};

}  // namespace qubic
