#pragma once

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
