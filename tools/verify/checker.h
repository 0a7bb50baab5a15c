// Checks a certificate. docs/proofs.md gives the format, and why each rule is
// sound. Time and memory grow in proportion to the certificate's size.
#ifndef QUBIC_TOOLS_VERIFY_CHECKER_H_
#define QUBIC_TOOLS_VERIFY_CHECKER_H_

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
};

// With `position`, a certificate for any other is flawed.
Verdict Check(std::istream& certificate,
              const std::optional<std::string>& position = std::nullopt);

}  // namespace qubic_verify

#endif  // QUBIC_TOOLS_VERIFY_CHECKER_H_
