#include "tools/cli/companion.h"

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "tools/cli/files.h"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace qubic::cli {

namespace fs = std::filesystem;

std::string OwnExecutable() {
  std::error_code error;
#if defined(__APPLE__)
  char path[4096] = "";
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return fs::canonical(path, error).string();
#else
  std::string path = fs::read_symlink("/proc/self/exe", error).string();
  // The program may have been rebuilt or upgraded since it started.
  constexpr std::string_view kReplaced = " (deleted)";
  if (path.ends_with(kReplaced)) path.resize(path.size() - kReplaced.size());
  return path;
#endif
}

std::string CompanionPath(const std::string& name) {
  return fs::path(OwnExecutable()).replace_filename(name).string();
}

absl::Status ExecCompanion(const std::string& name,
                           std::vector<std::string> arguments) {
  std::string path = CompanionPath(name);
  std::vector<char*> argv = {path.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execv(path.c_str(), argv.data());
  return SystemError(path, "run");
}

}  // namespace qubic::cli
