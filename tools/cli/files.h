// Writing files safely, and finding the programs that come with this one.
#ifndef QUBIC_TOOLS_CLI_FILES_H_
#define QUBIC_TOOLS_CLI_FILES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace qubic::cli {

// Writes all of `bytes` to a file descriptor. On failure, errno says why.
bool WriteAll(int file, std::string_view bytes);

// After a crash or a full disk, `path` holds its old content or all of `bytes`.
// A killed process may leave a hidden ".NAME.*.tmp" beside it. "-" is stdout,
// and a device or a pipe is simply written to.
absl::Status WriteFileAtomically(const std::string& path,
                                 std::string_view bytes);

// The absolute path of the running program.
std::string OwnExecutable();

// The path of the program `name` in the running program's directory.
std::string CompanionPath(const std::string& name);

// Becomes that program. Returns only on failure.
absl::Status ExecCompanion(const std::string& name,
                           std::vector<std::string> arguments);

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_FILES_H_
