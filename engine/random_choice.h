// Random choices that are the same on every platform, which those of <random>
// are not.
#pragma once

#include <cstddef>
#include <random>
#include <utility>
#include <vector>

#include "engine/cell.h"

namespace qubic {

// From 0 up to, but not including, 1.
inline float Uniform(std::mt19937_64& random) {
  return static_cast<float>(random() >> 40) / (1 << 24);
}

// `cells` is not empty.
inline Cell AnyOf(Bitboard cells, std::mt19937_64& random) {
  for (auto skip = random() % Count(cells); skip > 0; --skip) {
    cells &= cells - 1;
  }
  return First(cells);
}

template <typename T>
void Shuffle(std::vector<T>& items, std::mt19937_64& random) {
  for (size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random() % left]);
  }
}

}  // namespace qubic
