#include "tools/cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/text.h"

namespace qubic::cli {
namespace {

namespace fs = std::filesystem;

absl::Status WriteInPlace(const std::string& path, std::string_view bytes) {
  const int file = path == "-" ? dup(STDOUT_FILENO)
                               : open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return SystemError(path, "write");
  absl::Status status;
  if (!WriteAll(file, bytes)) status = SystemError(path, "write");
  close(file);
  return status;
}

}  // namespace

absl::Status SystemError(const std::string& path, const char* action) {
  const std::string cause = std::generic_category().message(errno);
  return ErrorAt({Printable(path)},
                 absl::StrCat("cannot ", action, ": ", cause));
}

bool WriteAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

absl::Status WriteFileAtomically(const std::string& path,
                                 std::string_view bytes) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path == "-" || (exists && !S_ISREG(old.st_mode))) {
    return WriteInPlace(path, bytes);
  }
  std::error_code error;
  fs::path target = fs::canonical(path, error);  // Writes through a link.
  if (error) target = path;
  // Random, since machines that share a directory may share process ids.
  std::random_device random;
  const fs::path temporary =
      target.parent_path() / absl::StrCat(".", target.filename().string(), ".",
                                          absl::Hex(random()),
                                          absl::Hex(random()), ".tmp");
  const int file =
      open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return SystemError(path, "write");
  if (exists) fchmod(file, old.st_mode & 0777);
  absl::Status status;
  if (!WriteAll(file, bytes) || fsync(file) != 0) {
    status = SystemError(path, "write");
  }
  if (close(file) != 0) status.Update(SystemError(path, "write"));
  if (status.ok() && rename(temporary.c_str(), target.c_str()) != 0) {
    status = SystemError(path, "write");
  }
  if (!status.ok()) unlink(temporary.c_str());
  return status;
}

}  // namespace qubic::cli
