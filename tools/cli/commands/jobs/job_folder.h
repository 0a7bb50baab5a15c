// A folder of jobs and results, seen as a whole.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "search/proofs/job_tree.h"
#include "search/value.h"
#include "tools/cli/commands/jobs/job_files.h"

namespace qubic::jobs {

class JobFolder {
 public:
  // Makes the folder, or opens it if it is already there for the same task.
  static absl::StatusOr<JobFolder> Create(const std::string& path,
                                          const Task& task);
  static absl::StatusOr<JobFolder> Open(const std::string& path);

  const Task& task() const { return task_; }

  // Writes the files of the jobs to run next, and returns their paths. None
  // replaces the file `input`.
  absl::StatusOr<std::vector<std::string>> WriteNeeded(
      int width, const std::optional<std::string>& input = {}) const;

  // As cli::CheckOutput, and `path` must be no task, job or result of this
  // folder, now or to come.
  absl::Status CheckOutput(const std::string& path) const;

  struct Merged {
    ValueRange value;
    std::string certificate;  // Checked; empty while nothing is proven.
  };
  // A flawed result is renamed, with a warning, so that its job is run again.
  absl::StatusOr<Merged> Merge() const;

 private:
  JobFolder(std::string path, const Task& task)
      : path_(std::move(path)), task_(task) {}

  JobTree Tree() const;

  std::string path_;
  Task task_;
};

}  // namespace qubic::jobs
