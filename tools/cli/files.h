// Writing files safely.
#ifndef QUBIC_TOOLS_CLI_FILES_H_
#define QUBIC_TOOLS_CLI_FILES_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace qubic::cli {

// Writes all of `bytes` to a file descriptor. On failure, errno says why.
bool WriteAll(int file, std::string_view bytes);

// After a crash or a full disk, `path` holds its old content or all of `bytes`.
// A killed process may leave a hidden ".NAME.*.tmp" beside it. "-" is stdout,
// and a device or a pipe is simply written to.
absl::Status WriteFileAtomically(const std::string& path,
                                 std::string_view bytes);

// "PATH: error: cannot ACTION: cause", with the cause from errno.
absl::Status SystemError(const std::string& path, const char* action);

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_FILES_H_
