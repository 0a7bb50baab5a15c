// The guide's first proof numbers for recent nodes. The search comes back to a
// node more often than it opens a new one.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "search/guide/guide.h"
#include "search/guide/initial_numbers.h"
#include "search/proof_numbers.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

class EstimateCache {
 public:
  // What was remembered in another `epoch`, perhaps with other weights, no
  // longer counts.
  void set_epoch(uint32_t epoch) { epoch_ = epoch; }

  // Sets `numbers` for the node's safe `moves`.
  void Estimate(const GuideWeights& guide, const ProofNode& node, uint64_t hash,
                Bitboard moves, std::array<ProofNumbers, kCellCount>& numbers) {
    // The hash leaves out the horizon, and may confuse the two questions. Any
    // other clash is rare, and would only change the order of work.
    const uint64_t key =
        hash + (uint64_t{epoch_} << 32) + 2 * node.horizon + node.attacking;
    Slot& slot = slots_[key % slots_.size()];
    if (slot.key != key || written_ - slot.start > ring_.size()) {
      slot = {key, written_};
      pass_.Run(guide, node, moves);
      const InitialNumbers estimates(pass_, node.attacking);
      for (const Cell move : CellsOf(moves))
        ring_[written_++ % ring_.size()] = estimates[move];
    }
    uint64_t next = slot.start;
    for (const Cell move : CellsOf(moves))
      numbers[move] = ring_[next++ % ring_.size()];
  }

 private:
  struct Slot {
    uint64_t key = 0;
    uint64_t start = 0;  // What `written_` was.
  };

  GuidePass pass_{};
  std::array<Slot, 1 << 14> slots_;
  // Not cleared, so that an easy position touches little of it.
  std::array<ProofNumbers, 1 << 17> ring_;
  uint64_t written_ = 0;
  uint32_t epoch_ = 0;
};

QUBIC_HOT_END
