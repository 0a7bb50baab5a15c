#ifndef QUBIC_TESTS_FUZZ_REQUIRE_H_
#define QUBIC_TESTS_FUZZ_REQUIRE_H_

#include <cstdlib>
#include <string>

#include "engine/formats/characters.h"

namespace qubic::test {

inline void Require(bool condition) {
  if (!condition) std::abort();
}

// A message is one line of valid text, whatever the input held.
inline void RequireMessage(const std::string& message) {
  Require(!message.empty() && Printable(message) == message);
}

}  // namespace qubic::test

#endif  // QUBIC_TESTS_FUZZ_REQUIRE_H_
