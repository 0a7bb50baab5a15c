#include "tests/support/paths.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>

#include "engine/diagnostic.h"
#include "engine/input_file.h"

namespace qubic::test {
namespace {

// GoogleTest reports an exception as the test's failure.
template <typename T>
T OrThrow(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(ErrorText(result.status()));
  return *std::move(result);
}

}  // namespace

std::string SourcePath(const std::string& relative) {
  return QUBIC_SOURCE_DIR "/" + relative;
}

std::string ProgramPath(const std::string& name) {
  return QUBIC_BINARY_DIR "/" + name + QUBIC_PROGRAM_SUFFIX;
}

std::string Contents(const std::string& path) {
  return OrThrow(ReadFile(path));
}

absl::StatusOr<std::vector<ListedPosition>> ReadPositionList(
    const std::string& path) {
  std::vector<ListedPosition> list;
  absl::Status status;
  const auto take = [&](const ListEntry& entry) {
    status.Update(entry.listed.status());
    if (status.ok()) list.push_back(*entry.listed);
    return status.ok();
  };
  const auto warn = [&](const Warning& warning) {
    status.Update(ErrorAt(warning.place, warning.cause));
  };
  status.Update(ReadList(path, {take, warn}));
  if (!status.ok()) return status;
  return list;
}

std::vector<ListedPosition> Suite(const std::string& name) {
  return OrThrow(
      ReadPositionList(SourcePath("positions/suites/" + name + ".txt")));
}

TempDir::TempDir() {
  do {
    path_ = (std::filesystem::temp_directory_path() /
             ("qubic-tëst-" + std::to_string(std::random_device()())))
                .generic_string();
  } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::Write(const std::string& name,
                           std::string_view bytes) const {
  std::ofstream file(Path(name), std::ios::binary);
  if (!(file << bytes).flush()) {
    throw std::runtime_error("cannot write " + Path(name));
  }
  return Path(name);
}

}  // namespace qubic::test
