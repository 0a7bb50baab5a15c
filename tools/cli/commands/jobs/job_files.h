// The files of `qubic jobs`. docs/jobs.md describes them.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/position.h"
#include "search/proof_numbers.h"
#include "search/proofs/job_tree.h"

namespace qubic::jobs {

inline constexpr int kMostDepth = 4;

// What a folder of jobs is for.
struct Task {
  Position position;
  int depth = 0;
  // If set, the only question is whether the mover wins within so many moves.
  std::optional<int> within{};

  bool operator==(const Task&) const = default;
};

// An empty name is a cli::Failure.
std::string TaskPath(const std::string& folder);
std::string JobPath(const std::string& folder, const Job& job);
// NAME.result for NAME.job.
std::string ResultPath(const std::string& job_path);
// Whether `path` is named like a task, a job or a result.
bool HasJobFileName(const std::string& path);

// Fails if there is something at `path` but a regular file. To read a pipe or a
// device might never end.
absl::Status CheckNotSpecial(const std::string& path);

std::string TaskText(const Task& task);
std::string JobText(const Job& job);
// The result of a job that ran out of time. Any other result is a certificate.
std::string TimeoutText(const Job& job, ProofNumbers outlook);

// A bad one is a cli::Failure.
Task ReadTask(const std::string& folder);
absl::StatusOr<Job> ReadJob(const std::string& path);

// Reads the first line only. No file gives kMissing, and one that is not a
// result of this job an error.
absl::StatusOr<JobResult> ReadResult(const std::string& path, const Job& job);

// The checker's first flaw in the certificate at `path`, or "".
std::string FlawIn(const std::string& path);

}  // namespace qubic::jobs
