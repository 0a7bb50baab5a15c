#include "search/teaching/distinct_positions.h"

#include "engine/symmetry.h"

namespace qubic {
namespace {

constexpr int kBitsPerPosition = 3;

// SplitMix64's step. Abseil's hash would differ from run to run.
uint64_t SplitMix(uint64_t word) {
  word += 0x9e3779b97f4a7c15;
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

}  // namespace

bool DistinctPositions::Insert(const Position& position) {
  const Position image = Canonical(position).position;
  uint64_t hash = SplitMix(image.own()) ^ image.other();
  bool is_new = false;
  for (int i = 0; i < kBitsPerPosition; ++i) {
    hash = SplitMix(hash);
    is_new = is_new || !bits_[hash % kBits];
    bits_[hash % kBits] = true;
  }
  if (is_new) ++count_;
  return is_new;
}

}  // namespace qubic
