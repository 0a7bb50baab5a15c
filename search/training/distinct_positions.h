// Drops the positions that repeat an earlier one under symmetry.
#ifndef QUBIC_SEARCH_TRAINING_DISTINCT_POSITIONS_H_
#define QUBIC_SEARCH_TRAINING_DISTINCT_POSITIONS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "engine/position.h"

namespace qubic {

// A Bloom filter keeps its memory constant. It never lets a repeat through, but
// may drop a new position too: about 1 in 1,000 after ten million.
class DistinctPositions {
 public:
  explicit DistinctPositions(std::function<Position()> draw)
      : draw_(std::move(draw)), bits_(kBits) {}

  // Nothing once so many repeats come in a row that they seem to have run out.
  std::optional<Position> Next();
  uint64_t count() const { return count_; }

 private:
  static constexpr uint64_t kBits = uint64_t{1} << 28;

  bool Insert(const Position& position);

  std::function<Position()> draw_;
  std::vector<bool> bits_;
  uint64_t count_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_TRAINING_DISTINCT_POSITIONS_H_
