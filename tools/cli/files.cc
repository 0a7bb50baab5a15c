#include "tools/cli/files.h"

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "engine/input_file.h"
#include "system/system.h"
#include "tools/cli/console.h"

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
  ShowProgress("");  // The file may be the terminal.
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

// Writes a new file beside `target`, which takes its place or else is removed.
// Without `bytes` it is only a trial. Errors are about `name`.
absl::Status WriteBeside(const fs::path& target, const std::string& name,
                         std::optional<std::string_view> bytes) {
  std::error_code error;
  const fs::file_status old = fs::symlink_status(target, error);
  if (fs::is_directory(old))
    error = std::make_error_code(std::errc::is_a_directory);
  const bool is_new = old.type() == fs::file_type::not_found;
  if (error && (!is_new || target.empty()))
    return FileError(name, "write", error);

  // Random, since machines that share a directory may share process ids.
  std::random_device random;
  const fs::path temporary =
      target.parent_path() /
      absl::StrCat(".qubic-", absl::Hex(random()), absl::Hex(random()), ".tmp");
  const int file = os::Open(temporary.string(), os::Access::kCreateNew);
  if (file < 0) return SystemError(name, "write");
  const absl::Cleanup remove = [&] { fs::remove(temporary, error); };
  if (fs::is_regular_file(old))
    fs::permissions(temporary, old.permissions() & fs::perms::all, error);
  absl::Status status;
  // One byte is enough to meet a full disk or a size limit of 0.
  if (!os::WriteAll(file, bytes.value_or("\n")) || (bytes && !os::Sync(file)))
    status = SystemError(name, "write");
  if (!os::Close(file)) status.Update(SystemError(name, "write"));
  if (!status.ok() || !bytes) return status;
  fs::rename(temporary, target, error);
  return error ? FileError(name, "write", error) : status;
}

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
  if (IsStream(path)) return WriteInPlace(path, bytes);
  const fs::path target = LinkTarget(path);
  const absl::Status status = WriteBeside(target, path, bytes);
  return status.ok() ? SyncFolderOf(target) : status;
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
  if (!IsStream(path)) return WriteBeside(LinkTarget(path), path, std::nullopt);
  // To open a pipe and close it would end its reader's input.
  std::error_code ignored;
  if (path == "-" || !fs::is_fifo(path, ignored)) return WriteInPlace(path, "");
  return os::MayWrite(path) ? status : SystemError(path, "write");
}

absl::Status ReplaceFile(const std::string& path, std::string_view bytes,
                         bool sync_folder) {
  const absl::Status status = WriteBeside(path, path, bytes);
  return status.ok() && sync_folder ? SyncFolderOf(path) : status;
}

absl::Status CheckReplaceable(const std::string& path,
                              const std::optional<std::string>& input) {
  const absl::Status status = CheckIsNotInput(path, input);
  return status.ok() ? WriteBeside(path, path, std::nullopt) : status;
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
