// Parallel depth-first proof-number search (df-pn), on one question at a time.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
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
  explicit Dfpn(std::unique_ptr<ProofTable> table,
                const GuideWeights& guide = BuiltInGuide(),
                const GuideWeights& bounded_guide = BuiltInBoundedGuide())
      : table_(std::move(table)),
        guide_(&guide),
        bounded_guide_(&bounded_guide) {}

  // Works until `question` is answered, one of its proof numbers reaches its
  // threshold, or the budget runs out. Neither side may have a line.
  ProofState Search(const Question& question, const Budget& budget = {},
                    ProofNumbers thresholds = {kNever, kNever});

  void Clear();
  void set_threads(int threads) { threads_ = threads; }
  const ProofTable& table() const { return *table_; }
  const GuideWeights& guide(bool bounded = false) const {
    return bounded ? *bounded_guide_ : *guide_;
  }
  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  ProofState RunRound(ProofRound& round, int threads);

  std::unique_ptr<ProofTable> table_;
  const GuideWeights* guide_;
  const GuideWeights* bounded_guide_;
  int threads_ = 1;
  std::vector<std::unique_ptr<ProofWorker>> workers_;
  HelperThreads helpers_;
  alignas(64) std::atomic<uint64_t> nodes_ = 0;
};

}  // namespace qubic
