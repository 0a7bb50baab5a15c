// Vector arithmetic for the guide network. Every path does the same operations
// in the same order, so all give the same bits.
#pragma once

#if defined(QUBIC_HOT_AVX2)
#include <immintrin.h>
#endif

#include "search/guide/guide_weights.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

#if defined(QUBIC_HOT_AVX2)
inline constexpr int kLanes = 8;
#else
inline constexpr int kLanes = 4;
#endif
using Lanes = float __attribute__((vector_size(4 * kLanes), may_alias));

inline Lanes Max(Lanes a, Lanes b) {
#if defined(QUBIC_HOT_AVX2)
  return _mm256_max_ps(a, b);  // g++ would compare and mask.
#else
  return a > b ? a : b;
#endif
}
inline Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }

struct Channels {
  static constexpr int kParts = GuideNet::kChannels / kLanes;
  Lanes part[kParts];

  // g++ would copy in pieces narrower than a register, which stalls the loads
  // that follow.
  Channels() = default;
  Channels(const Channels& other) { *this = other; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it owns nothing.
  Channels& operator=(const Channels& other) {
    for (int i = 0; i < kParts; ++i) part[i] = other.part[i];
    return *this;
  }

  static Channels Of(const GuideNet::Row& row) {
    Channels channels;
    for (int i = 0; i < kParts; ++i) {
      channels.part[i] = reinterpret_cast<const Lanes*>(row)[i];
    }
    return channels;
  }
  void AddTo(GuideNet::Row& row) const {
    for (int i = 0; i < kParts; ++i)
      reinterpret_cast<Lanes*>(row)[i] += part[i];
  }

  float operator[](int channel) const {
    return part[channel / kLanes][channel % kLanes];
  }
  Channels& operator+=(const Channels& other) {
    for (int i = 0; i < kParts; ++i) part[i] += other.part[i];
    return *this;
  }
  Channels operator+(const Channels& other) const {
    Channels sum;
    for (int i = 0; i < kParts; ++i) sum.part[i] = part[i] + other.part[i];
    return sum;
  }
  Channels operator*(const Channels& other) const {
    Channels product;
    for (int i = 0; i < kParts; ++i) product.part[i] = part[i] * other.part[i];
    return product;
  }
  Channels operator*(float factor) const {
    Channels product;
    for (int i = 0; i < kParts; ++i) product.part[i] = part[i] * factor;
    return product;
  }

  // These values where `gate` is positive, and 0 elsewhere.
  Channels Where(const Channels& gate) const {
    Channels kept;
    for (int i = 0; i < kParts; ++i) {
      kept.part[i] = gate.part[i] > Lanes{} ? part[i] : Lanes{};
    }
    return kept;
  }
  Channels Rectified() const {
    Channels kept;
    for (int i = 0; i < kParts; ++i) kept.part[i] = Max(part[i], Lanes{});
    return kept;
  }

  // Adds halves, then quarters, and so on, whatever the number of lanes.
  float Sum() const {
    Channels folded = *this;
    for (int half = kParts / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i) folded.part[i] += folded.part[half + i];
    }
    const Lanes last = folded.part[0];
#if defined(QUBIC_HOT_AVX2)
    const __m128 four =
        _mm256_castps256_ps128(last) + _mm256_extractf128_ps(last, 1);
    const __m128 two = four + _mm_movehl_ps(four, four);
#else
    const Lanes two = last + Lanes{last[2], last[3], last[2], last[3]};
#endif
    return two[0] + two[1];
  }
};

QUBIC_HOT_END
