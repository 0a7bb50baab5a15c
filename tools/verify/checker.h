// Checks a certificate. docs/proofs.md gives the format, and why each rule is
// sound. Whatever n bytes hold, they take O(n log n) time and O(n) memory.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace qubic_verify {

struct Verdict {
  std::string flaw;  // The first one; empty if the claim is proven.
  std::string claim;
  std::string position;  // In one-line notation.
  uint64_t bytes = 0;
  uint64_t steps = 0;
  uint64_t comparisons = 0;  // Of boards: the only work not bounded per byte.
  // Of a win or a loss, if claimed: an upper bound, and the exact distance.
  std::optional<int> within{};
  std::optional<int> distance{};
};

// With `position`, a certificate for any other is flawed.
Verdict Check(std::istream& certificate,
              const std::optional<std::string>& position = std::nullopt);

}  // namespace qubic_verify
