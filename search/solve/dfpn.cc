#include "search/solve/dfpn.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "search/support/cpu_path.h"

namespace qubic {
namespace {

// Waking a thread costs about as much as this many nodes.
constexpr uint64_t kNodesBeforeThreads = 256;

}  // namespace

// The table grows between rounds.
ProofState Dfpn::Search(const Question& question, const Budget& budget,
                        ProofNumbers thresholds) {
  const uint64_t start = nodes();
  for (bool alone = true;; alone = false) {
    uint64_t allowance = table_->MakeRoom(budget);
    if (alone && threads_ > 1)
      allowance = std::min(allowance, kNodesBeforeThreads);
    ProofRound round{question,
                     thresholds,
                     budget.Less(nodes() - start),
                     table_.get(),
                     &guide(question.bounded()),
                     {},
                     &nodes_};
    round.budget.nodes = std::min(round.budget.nodes, allowance);
    round.earlier_nodes = nodes();
    const ProofState state = RunRound(round, alone ? 1 : threads_);
    if (state.costs().Reach(thresholds) ||
        budget.Less(nodes() - start).Exhausted()) {
      return state;
    }
  }
}

ProofState Dfpn::RunRound(ProofRound& round, int threads) {
  while (static_cast<int>(workers_.size()) < threads) {
    workers_.push_back(QUBIC_HOT(NewProofWorker)());
  }
  table_->set_shared(threads > 1);
  if (threads == 1) return workers_[0]->Run(round, 0);

  std::vector<Trail> trails(threads);
  round.trails = trails;
  // A helper that never gets to run leaves its state as it is.
  std::vector<ProofState> states(threads, ProofState::Unexpanded());
  const auto end_round = [&] { round.over = true; };
  const auto run = [&](int thread) {
    const absl::Cleanup first_to_leave = end_round;
    states[thread] = workers_[thread]->Run(round, thread);
  };
  helpers_.During([&] {
    const absl::Cleanup if_one_cannot_start = end_round;
    for (int thread = 1; thread < threads; ++thread) {
      helpers_.Start([&run, thread] { run(thread); });
    }
    run(0);
  });
  return *std::ranges::max_element(states, {}, [&](const ProofState& state) {
    return (state.answer != Answer::kOpen ? 2 : 0) +
           state.costs().Reach(round.limits);
  });
}

void Dfpn::Clear() { table_->Clear(); }

}  // namespace qubic
