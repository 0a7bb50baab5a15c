// Finding and running the programs that come with this one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"

namespace qubic::cli {

// The path of the program `name` in the running program's directory.
inline std::string CompanionPath(const std::string& name) {
  const std::filesystem::path own = os::OwnExecutable();
  return (own.parent_path() / name).string() +
         (own.extension() == ".exe" ? ".exe" : "");
}

// Becomes that program, or else says why not and returns the exit status.
inline int ExecCompanion(const std::string& name,
                         std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), CompanionPath(name));
  os::Exec(arguments);
  return Fail(SystemError(arguments[0], "run"));
}

}  // namespace qubic::cli
