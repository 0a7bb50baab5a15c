// Writing files safely.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace qubic::cli {

// After a crash or a full disk, `path` holds its old content or all of `bytes`.
// A killed process may leave a hidden ".qubic-*.tmp" beside it. "-" is stdout,
// a link is followed, and a device or a pipe is simply written to.
absl::Status WriteFileAtomically(const std::string& path,
                                 std::string_view bytes);

// Removes those hidden files. No other process may be writing in `folder`.
void RemoveTemporaryFiles(const std::string& folder);

// Before long work: fails if WriteFileAtomically would, as far as can be told,
// or if `path` is the same file as `input`.
absl::Status CheckOutput(const std::string& path,
                         const std::optional<std::string>& input = {});

// The same two for a name that the program chose. A link, a pipe or a device by
// that name is itself replaced, so nothing blocks and no other file changes.
// Of many files in a folder, only the last need sync it.
absl::Status ReplaceFile(const std::string& path, std::string_view bytes,
                         bool sync_folder = true);
absl::Status CheckReplaceable(const std::string& path,
                              const std::optional<std::string>& input = {});

// Whether both are one regular file, by any link. "-" is stdout and stdin.
bool IsSameFile(const std::string& output, const std::string& input);

// These are on the disk when they return.
absl::Status RenameFile(const std::string& from, const std::string& to);
absl::Status MakeFolders(const std::string& path);
// For a set of new files: also fails if the folder holds anything.
absl::Status MakeEmptyFolder(const std::string& path);

// "PATH: error: cannot ACTION: cause", with the cause from errno.
absl::Status SystemError(const std::string& path, const char* action);

}  // namespace qubic::cli
