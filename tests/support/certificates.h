// The independent checker, for tests that link it.
#pragma once

#include <sstream>
#include <string>

#include "tests/support/paths.h"
#include "tools/verify/checker.h"

namespace qubic {

inline std::string FlawOf(const std::string& certificate) {
  std::istringstream stream(certificate);
  return qubic_verify::Check(stream).flaw;
}

// One small certificate of each value, as the first release wrote them.
inline std::string StoredProofPath(const std::string& value) {
  return test::SourcePath("tests/fuzz/seeds/certificate/" + value +
                          "-v1.proof");
}

}  // namespace qubic
