#include "search/inquiry.h"

#include <algorithm>

#include "search/cpu.h"

namespace qubic {
namespace {

// Waking a thread costs about as much as this many nodes.
constexpr uint64_t kNodesBeforeThreads = 256;

}  // namespace

ProofState Inquiry::Ask(const Question& question, const Budget& budget,
                        Costs limits) {
  for (bool alone = true;; alone = false) {
    uint64_t allowance = table_->MakeRoom(budget);
    if (alone && threads_ > 1)
      allowance = std::min(allowance, kNodesBeforeThreads);
    ProofRound round{question, limits, budget, table_.get(),
                     guide_,   {},     &nodes_};
    const uint64_t left = budget.nodes - std::min(budget.nodes, nodes());
    round.budget.nodes = nodes() + std::min(left, allowance);
    const ProofState state = RunRound(round, alone ? 1 : threads_);
    const Costs costs = state.costs();
    if (costs.success >= limits.success || costs.failure >= limits.failure ||
        Exhausted(budget)) {
      return state;
    }
  }
}

ProofState Inquiry::RunRound(ProofRound& round, int threads) {
  while (static_cast<int>(workers_.size()) < threads) {
    workers_.push_back(QUBIC_HOT(NewProofWorker)());
  }
  table_->set_shared(threads > 1);
  if (threads == 1) return workers_[0]->Run(round, 0);

  std::vector<Trail> trails(threads);
  round.trails = trails;
  // A helper that never gets to run leaves its state as it is.
  std::vector<ProofState> states(threads, ProofState::Unexpanded());
  for (int thread = 1; thread < threads; ++thread) {
    helpers_.Start(
        [&, thread] { states[thread] = workers_[thread]->Run(round, thread); });
  }
  states[0] = workers_[0]->Run(round, 0);
  helpers_.Recall();
  return *std::ranges::max_element(states, {}, [&](const ProofState& state) {
    const Costs costs = state.costs();
    return (state.answer != Answer::kOpen ? 2 : 0) +
           (costs.success >= round.limits.success ||
            costs.failure >= round.limits.failure);
  });
}

void Inquiry::Clear() { table_->Clear(); }

}  // namespace qubic
