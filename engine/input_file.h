// Reading files and pipes, whole or a line at a time. The path "-" is stdin.
#ifndef QUBIC_ENGINE_INPUT_FILE_H_
#define QUBIC_ENGINE_INPUT_FILE_H_

#include <cstddef>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/line_decoder.h"

namespace qubic {

inline constexpr size_t kMaxLineBytes = size_t{64} << 10;

// What messages call `path`.
std::string SourceName(const std::string& path);

// The file's bytes, or only the first `most_bytes` of them.
absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t most_bytes = std::string::npos);

// Calls `visit` with each line as it arrives, until it returns false. Lines
// past kMaxLineBytes are cut there, and come marked `too_long`. If a signal
// breaks a wait for input, the error is kCancelled.
absl::Status ForEachLine(const std::string& path,
                         const std::function<bool(const TextLine&)>& visit);

}  // namespace qubic

#endif  // QUBIC_ENGINE_INPUT_FILE_H_
