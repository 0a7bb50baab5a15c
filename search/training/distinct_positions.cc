#include "search/training/distinct_positions.h"

#include "engine/symmetry.h"

namespace qubic {
namespace {

constexpr int kMostRepeatsInARow = 1999;
constexpr int kBitsPerPosition = 3;

// SplitMix64's step. Abseil's hash would differ from run to run.
uint64_t Stirred(uint64_t word) {
  word += 0x9e3779b97f4a7c15;
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

}  // namespace

std::optional<Position> DistinctPositions::Next() {
  for (int repeats = 0; repeats < kMostRepeatsInARow; ++repeats) {
    const Position position = draw_();
    if (!Insert(Canonical(position).position)) continue;
    ++count_;
    return position;
  }
  return std::nullopt;
}

bool DistinctPositions::Insert(const Position& position) {
  uint64_t hash = Stirred(position.own()) ^ position.other();
  bool is_new = false;
  for (int i = 0; i < kBitsPerPosition; ++i) {
    hash = Stirred(hash);
    is_new = is_new || !bits_[hash % kBits];
    bits_[hash % kBits] = true;
  }
  return is_new;
}

}  // namespace qubic
