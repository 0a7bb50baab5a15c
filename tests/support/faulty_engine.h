// Commands that start the test engine, tests/faulty_engine.cc.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/paths.h"

namespace qubic::test {

// `arguments` are plain words, so that sh and cmd.exe read the command alike.
inline std::string Faulty(const std::string& arguments = "none") {
  return absl::StrCat("\"", ProgramPath("faulty_engine"), "\" ", arguments);
}

}  // namespace qubic::test
