#include "tools/cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/input_file.h"
#include "engine/text.h"

namespace qubic::cli {
namespace {

namespace fs = std::filesystem;

std::string OutputName(const std::string& path) {
  return path == "-" ? "<stdout>" : path;
}

bool IsStream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored);
}

fs::path LinkTarget(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  return error ? fs::path(path) : target;
}

absl::Status WriteInPlace(const std::string& path, std::string_view bytes) {
  const int file = path == "-" ? dup(STDOUT_FILENO)
                               : open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return SystemError(OutputName(path), "write");
  absl::Status status;
  if (!WriteAll(file, bytes)) status = SystemError(OutputName(path), "write");
  close(file);
  return status;
}

absl::Status SyncFolderOf(const fs::path& path) {
  const fs::path name = path.parent_path() / ".";
  const int folder = open(name.c_str(), O_RDONLY | O_CLOEXEC);
  // Not every folder that can be written can also be read, or synced.
  absl::Status status;
  if (folder < 0 ? errno != EACCES : fsync(folder) != 0 && errno != EINVAL) {
    status = SystemError(name, "sync");
  }
  if (folder >= 0) close(folder);
  return status;
}

// A new file beside `target`, which is removed unless it takes its place.
class TemporaryFile {
 public:
  // Errors are about `name`.
  TemporaryFile(fs::path target, std::string name)
      : target_(std::move(target)), name_(std::move(name)) {
    // Random, since machines that share a directory may share process ids.
    std::random_device random;
    path_ = target_.parent_path() / absl::StrCat(".qubic-", absl::Hex(random()),
                                                 absl::Hex(random()), ".tmp");
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path_.c_str()); }

  // One byte is enough to meet a full disk or a size limit of 0.
  absl::Status Try() const { return Write("\n", /*sync=*/false); }

  absl::Status Commit(std::string_view bytes, bool sync_folder = true) const {
    absl::Status status = Write(bytes, /*sync=*/true);
    if (!status.ok()) return status;
    if (rename(path_.c_str(), target_.c_str()) != 0) return Error();
    return sync_folder ? SyncFolderOf(target_) : status;
  }

 private:
  absl::Status Error() const { return SystemError(name_, "write"); }

  absl::Status Write(std::string_view bytes, bool sync) const {
    struct stat old {};
    if (lstat(target_.c_str(), &old) != 0 &&
        (errno != ENOENT || target_.empty())) {
      return Error();
    }
    if (S_ISDIR(old.st_mode)) {
      errno = EISDIR;
      return Error();
    }
    const int file =
        open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return Error();
    if (S_ISREG(old.st_mode)) fchmod(file, old.st_mode & 0777);
    absl::Status status;
    if (!WriteAll(file, bytes) || (sync && fsync(file) != 0)) status = Error();
    if (close(file) != 0) status.Update(Error());
    return status;
  }

  fs::path target_;
  std::string name_;
  fs::path path_;
};

absl::Status CheckIsNotInput(const std::string& path,
                             const std::optional<std::string>& input) {
  if (!input || !IsSameFile(path, *input)) return absl::OkStatus();
  return ErrorAt({Printable(OutputName(path))},
                 "cannot write: it is the input, " + SourceName(*input));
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
  return IsStream(path) ? WriteInPlace(path, bytes)
                        : TemporaryFile(LinkTarget(path), path).Commit(bytes);
}

absl::Status CheckOutput(const std::string& path,
                         const std::optional<std::string>& input) {
  absl::Status status = CheckIsNotInput(path, input);
  if (!status.ok()) return status;
  if (!IsStream(path)) return TemporaryFile(LinkTarget(path), path).Try();
  // To open a pipe and close it would end its reader's input.
  std::error_code ignored;
  if (path == "-" || !fs::is_fifo(path, ignored)) return WriteInPlace(path, "");
  return access(path.c_str(), W_OK) == 0 ? status : SystemError(path, "write");
}

absl::Status ReplaceFile(const std::string& path, std::string_view bytes,
                         bool sync_folder) {
  return TemporaryFile(path, path).Commit(bytes, sync_folder);
}

absl::Status CheckReplaceable(const std::string& path,
                              const std::optional<std::string>& input) {
  const absl::Status status = CheckIsNotInput(path, input);
  return status.ok() ? TemporaryFile(path, path).Try() : status;
}

bool IsSameFile(const std::string& output, const std::string& input) {
  const auto find = [](const std::string& path, int dash, struct stat& file) {
    return (path == "-" ? fstat(dash, &file) : stat(path.c_str(), &file)) == 0;
  };
  struct stat out {};
  struct stat in {};
  return find(output, STDOUT_FILENO, out) && find(input, STDIN_FILENO, in) &&
         S_ISREG(out.st_mode) && out.st_dev == in.st_dev &&
         out.st_ino == in.st_ino;
}

absl::Status RenameFile(const std::string& from, const std::string& to) {
  if (rename(from.c_str(), to.c_str()) != 0) return SystemError(from, "rename");
  return SyncFolderOf(to);
}

absl::Status MakeFolders(const std::string& path) {
  fs::path folder;
  absl::Status status;
  for (const fs::path& part : fs::path(path)) {
    std::error_code error;
    if (fs::create_directory(folder /= part, error)) {
      status.Update(SyncFolderOf(folder));
    }
    if (error) {
      return ErrorAt({Printable(folder.string())},
                     "cannot make the folder: " + error.message());
    }
  }
  return status;
}

absl::Status MakeEmptyFolder(const std::string& path) {
  absl::Status made = MakeFolders(path);
  std::error_code error;
  if (!made.ok() || std::filesystem::is_empty(path, error)) return made;
  return ErrorAt({Printable(path)},
                 error ? "cannot read: " + error.message()
                       : "this folder is not empty; give a new one");
}

}  // namespace qubic::cli
