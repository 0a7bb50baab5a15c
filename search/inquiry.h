// Runs the solver's threads on one question at a time.
#ifndef QUBIC_SEARCH_INQUIRY_H_
#define QUBIC_SEARCH_INQUIRY_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "search/budget.h"
#include "search/guide_weights.h"
#include "search/helper_threads.h"
#include "search/proof_round.h"
#include "search/proof_state.h"
#include "search/proof_table.h"

namespace qubic {

class Inquiry {
 public:
  explicit Inquiry(std::unique_ptr<ProofTable> table,
                   const GuideWeights& guide = BuiltInGuide())
      : table_(std::move(table)), guide_(&guide) {}

  // Works until `question` is answered, one of its costs reaches its limit, or
  // the budget runs out. The budget's nodes are a bound on nodes(). Neither
  // side may have a line.
  ProofState Ask(const Question& question, const Budget& budget = {},
                 Costs limits = {kNever, kNever});

  bool Exhausted(const Budget& budget) const {
    return nodes() >= budget.nodes || budget.Interrupted();
  }

  void Clear();
  void set_threads(int threads) { threads_ = threads; }
  const ProofTable& table() const { return *table_; }
  const GuideWeights& guide() const { return *guide_; }
  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  ProofState RunRound(ProofRound& round, int threads);

  std::unique_ptr<ProofTable> table_;
  const GuideWeights* guide_;
  int threads_ = 1;
  std::vector<std::unique_ptr<ProofWorker>> workers_;
  HelperThreads helpers_;
  alignas(64) std::atomic<uint64_t> nodes_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_INQUIRY_H_
