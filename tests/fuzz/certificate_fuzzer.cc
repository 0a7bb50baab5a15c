// Any bytes: the checker gives a verdict, and never accepts a false claim.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>

#include "search/certificate.h"
#include "search/solver.h"
#include "tests/fuzz/require.h"
#include "tools/verify/checker.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  std::istringstream stream(bytes);
  const qubic_verify::Verdict verdict = qubic_verify::Check(stream);
  const std::optional<qubic::Claim> claim =
      qubic::ParseCertificateHeader(bytes);
  if (!verdict.flaw.empty()) {
    qubic::test::RequireMessage(verdict.flaw);
    return 0;
  }
  qubic::test::Require(claim.has_value());
  static const auto solver = *qubic::Solver::Create({.hash_bytes = 1 << 20});
  const qubic::ValueRange truth =
      solver->Solve(claim->position, {.nodes = 10000}).value;
  qubic::test::Require(truth.at_most >= claim->value.at_least &&
                       truth.at_least <= claim->value.at_most);
  return 0;
}
