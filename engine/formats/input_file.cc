#include "engine/input_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "system/system.h"

namespace qubic {
namespace {

absl::Status LastError(const std::string& path) {
  if (errno == EINTR) return absl::CancelledError("interrupted");
  const std::string cause = std::generic_category().message(errno);
  return ErrorAt({SourceName(path)}, "cannot read: " + cause);
}

// Not stdio, which would wait to fill its buffer from a pipe.
absl::Status ForEachChunk(const std::string& path,
                          const std::function<bool(std::string_view)>& visit) {
  if (path.find('\0') != std::string::npos) {
    return ErrorAt({SourceName(path)}, "cannot read: not a file name");
  }
  const bool is_stdin = path == "-";
  const int file = is_stdin ? os::kStdin : os::Open(path, os::Access::kRead);
  if (file < 0) return LastError(path);
  char chunk[16384];
  int64_t size = 0;
  do {
    size = os::Read(file, chunk);
  } while (size > 0 && visit({chunk, static_cast<size_t>(size)}));
  absl::Status status = size < 0 ? LastError(path) : absl::OkStatus();
  if (!is_stdin) os::Close(file);
  return status;
}

}  // namespace

std::string SourceName(const std::string& path) {
  return path == "-" ? "<stdin>" : Printable(path);
}

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t most_bytes) {
  std::string bytes;
  const absl::Status status = ForEachChunk(path, [&](std::string_view chunk) {
    bytes += chunk.substr(0, most_bytes - bytes.size());
    return bytes.size() < most_bytes;
  });
  if (!status.ok()) return status;
  return bytes;
}

absl::Status ForEachLine(const std::string& path,
                         const std::function<bool(const TextLine&)>& visit) {
  LineDecoder decoder(kMaxLineBytes);
  std::vector<TextLine> lines;
  bool wanted = true;
  const auto hand_over = [&] {
    wanted = std::all_of(lines.begin(), lines.end(), std::cref(visit));
    lines.clear();
    return wanted;
  };
  absl::Status status = ForEachChunk(path, [&](std::string_view chunk) {
    decoder.Feed(chunk, lines);
    return hand_over();
  });
  if (status.ok() && wanted) {
    decoder.Finish(lines);
    hand_over();
  }
  return status;
}

}  // namespace qubic
