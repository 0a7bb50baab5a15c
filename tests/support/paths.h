// Where tests find the project's files, and where they put their own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/position_list.h"

namespace qubic::test {

// SourcePath("positions/board.txt").
std::string SourcePath(const std::string& relative);

// ProgramPath("qubic"), or any other program of this build.
std::string ProgramPath(const std::string& name);

// The file's bytes. The test fails if it cannot be read.
std::string Contents(const std::string& path);

// A whole list. The first bad entry or warning is an error.
absl::StatusOr<std::vector<ListedPosition>> ReadPositionList(
    const std::string& path);

// Suite("end") is positions/suites/end.txt.
std::vector<ListedPosition> Suite(const std::string& name);

// A new directory that is removed with this object.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string Path(const std::string& name) const { return path_ + "/" + name; }
  // Returns the new file's path.
  std::string Write(const std::string& name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace qubic::test
