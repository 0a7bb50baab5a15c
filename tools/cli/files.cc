#include "tools/cli/files.h"

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "engine/input_file.h"
#include "system/system.h"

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
  const int file =
      path == "-" ? os::kStdout : os::Open(path, os::Access::kWrite);
  if (file < 0) return SystemError(path, "write");
  absl::Status status;
  if (!os::WriteAll(file, bytes))
    status = SystemError(OutputName(path), "write");
  if (path != "-") os::Close(file);
  return status;
}

absl::Status SyncFolderOf(const fs::path& path) {
  const std::string name = (path.parent_path() / ".").string();
  return os::SyncFolder(name) ? absl::OkStatus() : SystemError(name, "sync");
}

absl::Status FileError(const std::string& path, const char* action,
                       std::error_code cause) {
  return ErrorAt({Printable(path)},
                 absl::StrCat("cannot ", action, ": ", cause.message()));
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
  ~TemporaryFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  // One byte is enough to meet a full disk or a size limit of 0.
  absl::Status Try() const { return Write("\n", /*sync=*/false); }

  absl::Status Commit(std::string_view bytes, bool sync_folder = true) const {
    absl::Status status = Write(bytes, /*sync=*/true);
    if (!status.ok()) return status;
    std::error_code error;
    fs::rename(path_, target_, error);
    if (error) return FileError(name_, "write", error);
    return sync_folder ? SyncFolderOf(target_) : status;
  }

 private:
  absl::Status Error() const { return SystemError(name_, "write"); }

  absl::Status Write(std::string_view bytes, bool sync) const {
    std::error_code error;
    const fs::file_status old = fs::symlink_status(target_, error);
    if (fs::is_directory(old)) {
      error = std::make_error_code(std::errc::is_a_directory);
    }
    const bool is_new = old.type() == fs::file_type::not_found;
    if (error && (!is_new || target_.empty())) {
      return FileError(name_, "write", error);
    }
    const int file = os::Open(path_.string(), os::Access::kCreateNew);
    if (file < 0) return Error();
    if (fs::is_regular_file(old)) {
      fs::permissions(path_, old.permissions() & fs::perms::all, error);
    }
    absl::Status status;
    if (!os::WriteAll(file, bytes) || (sync && !os::Sync(file)))
      status = Error();
    if (!os::Close(file)) status.Update(Error());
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
  return FileError(path, action, {errno, std::generic_category()});
}

absl::Status WriteFileAtomically(const std::string& path,
                                 std::string_view bytes) {
  return IsStream(path) ? WriteInPlace(path, bytes)
                        : TemporaryFile(LinkTarget(path), path).Commit(bytes);
}

void RemoveTemporaryFiles(const std::string& folder) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(".qubic-") && name.ends_with(".tmp"))
      fs::remove(entry, ignored);
  }
}

absl::Status CheckOutput(const std::string& path,
                         const std::optional<std::string>& input) {
  absl::Status status = CheckIsNotInput(path, input);
  if (!status.ok()) return status;
  if (!IsStream(path)) return TemporaryFile(LinkTarget(path), path).Try();
  // To open a pipe and close it would end its reader's input.
  std::error_code ignored;
  if (path == "-" || !fs::is_fifo(path, ignored)) return WriteInPlace(path, "");
  return os::MayWrite(path) ? status : SystemError(path, "write");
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
  const auto identify = [](const std::string& path, int dash) {
    return path == "-" ? os::RegularFileId(dash) : os::RegularFileId(path);
  };
  const std::optional<os::FileId> written = identify(output, os::kStdout);
  return written && written == identify(input, os::kStdin);
}

absl::Status RenameFile(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error ? FileError(from, "rename", error) : SyncFolderOf(to);
}

absl::Status MakeFolders(const std::string& path) {
  std::error_code error;
  std::vector<fs::path> missing;
  for (fs::path folder = path;
       folder.has_relative_path() && !fs::exists(folder, error);
       folder = folder.parent_path()) {
    missing.push_back(folder);
  }
  fs::create_directories(path, error);
  if (error) return FileError(path, "make the folder", error);
  absl::Status status;
  for (const fs::path& folder : missing) status.Update(SyncFolderOf(folder));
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
