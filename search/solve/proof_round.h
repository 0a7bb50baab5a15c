// One stretch of the solver's work on one question, shared by its threads.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/cell.h"
#include "search/budget.h"
#include "search/guide/guide_weights.h"
#include "search/solve/proof_state.h"
#include "search/solve/proof_table.h"
#include "search/support/cpu_path.h"

namespace qubic {

// The hashes of the questions that a thread is inside, by depth. Each has a
// cache line, so that reading shallow ones does not fight with deep writes.
struct Trail {
  struct alignas(64) Step {
    std::atomic<uint64_t> hash = 0;
  };
  std::array<Step, kCellCount + 2> steps;
};

struct ProofRound {
  Question question;
  // The round ends when the question is answered, when either of its proof
  // numbers reaches its limit, or when the budget runs out.
  ProofNumbers limits;
  Budget budget;
  ProofTable* table;
  const GuideWeights* guide;
  std::span<Trail> trails;  // One for each thread; empty for a single thread.
  std::atomic<uint64_t>* nodes;  // Of all rounds.
  std::atomic<bool> over = false;
  uint64_t earlier_nodes = 0;  // Those that the budget does not count.
};

// One thread's part of the rounds, with the scratch memory that it reuses.
class ProofWorker {
 public:
  virtual ~ProofWorker() = default;
  virtual ProofState Run(ProofRound& round, int thread) = 0;
};

QUBIC_DECLARE_HOT(std::unique_ptr<ProofWorker> NewProofWorker())

}  // namespace qubic
