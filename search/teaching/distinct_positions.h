// Draws positions until one passes a filter, and none twice under symmetry.
#pragma once

#include <atomic>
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
  // `stop` outlives this.
  DistinctPositions(std::function<Position()> draw,
                    const std::atomic<bool>& stop)
      : draw_(std::move(draw)), stop_(stop), bits_(kBits) {}

  // The first optional that `filter` fills, from a new position. Nothing once
  // stopped, or after so many repeats or misses that they seem to have run out,
  // or once `worth_trying` says no.
  template <typename Filter>
  auto Next(Filter filter, const std::function<bool()>& worth_trying = {})
      -> decltype(filter(Position())) {
    for (int misses = 0, repeats = 0;
         misses < kMostMisses && repeats < kMostRepeats && !stop_;) {
      if (worth_trying && !worth_trying()) break;
      const Position position = draw_();
      repeats = Insert(position) ? 0 : repeats + 1;
      if (repeats > 0) continue;
      if (auto found = filter(position); found && !stop_) return found;
      ++misses;
    }
    return std::nullopt;
  }
  uint64_t count() const { return count_; }

 private:
  static constexpr uint64_t kBits = uint64_t{1} << 28;
  static constexpr int kMostRepeats = 1999;
  static constexpr int kMostMisses = 100'000;

  bool Insert(const Position& position);

  std::function<Position()> draw_;
  const std::atomic<bool>& stop_;
  std::vector<bool> bits_;
  uint64_t count_ = 0;
};

}  // namespace qubic
