#include "tools/cli/commands/jobs/job_folder.h"

#include <filesystem>
#include <set>
#include <sstream>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/input_file.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/verify/checker.h"

namespace qubic::jobs {
namespace {

void WarnAbout(const std::string& path, const std::string& cause) {
  const Place place{path};
  cli::Warn({place, cause});
}

// Returns whether there was one.
absl::StatusOr<bool> SetFlawedResultsAside(const std::set<std::string>& paths) {
  bool any = false;
  for (const std::string& path : paths) {
    const std::string flaw = FlawIn(path);
    if (flaw.empty()) continue;
    const absl::Status status = cli::RenameFile(path, path + ".flawed");
    if (!status.ok())
      return ErrorAt({path}, absl::StrCat(flaw, "; ", status.message()));
    WarnAbout(path, flaw + "; renamed to *.flawed, and its job is open again");
    any = true;
  }
  return any;
}

}  // namespace

absl::StatusOr<JobFolder> JobFolder::Create(const std::string& path,
                                            const Task& task) {
  if (path.empty()) return ErrorAt({}, "the folder's name is empty");
  std::error_code error;
  if (std::filesystem::exists(TaskPath(path), error)) {
    absl::StatusOr<JobFolder> folder = Open(path);
    if (!folder.ok() || folder->task_ == task) return folder;
    return ErrorAt(
        {TaskPath(path)},
        "this folder holds the jobs of another position, depth or --within");
  }
  absl::Status status = cli::MakeFolders(path);
  if (status.ok()) status = cli::ReplaceFile(TaskPath(path), TaskText(task));
  if (!status.ok()) return status;
  return JobFolder(path, task);
}

absl::StatusOr<JobFolder> JobFolder::Open(const std::string& path) {
  const absl::StatusOr<Task> task = ReadTask(path);
  if (!task.ok()) return task.status();
  return JobFolder(path, *task);
}

JobTree JobFolder::Tree() const {
  return {task_.position, task_.depth,
          [this](const Job& job) {
            const std::string path = ResultPath(JobPath(path_, job));
            const absl::StatusOr<JobResult> result = ReadResult(path, job);
            if (result.ok()) return *result;
            WarnAbout(path, std::string(result.status().message()) +
                                "; the job stays open");
            return JobResult{};
          },
          task_.within};
}

absl::StatusOr<std::vector<std::string>> JobFolder::WriteNeeded(
    int width, const std::optional<std::string>& input) const {
  std::vector<std::string> paths;
  std::vector<Job> unwritten;
  for (const Job& job : Tree().Needed(width)) {
    const std::string& path = paths.emplace_back(JobPath(path_, job));
    if (CheckNotSpecial(path).ok()) {
      const absl::StatusOr<Job> stored = ReadJob(path);
      if (stored.ok() && *stored == job) continue;
    }
    const absl::Status status = cli::CheckReplaceable(path, input);
    if (!status.ok()) return status;
    unwritten.push_back(job);
  }
  for (const Job& job : unwritten) {
    const absl::Status status =
        cli::ReplaceFile(JobPath(path_, job), JobText(job),
                         /*sync_folder=*/job == unwritten.back());
    if (!status.ok()) return status;
  }
  return paths;
}

absl::Status JobFolder::CheckOutput(const std::string& path) const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  bool taken =
      HasJobFileName(path) &&
      fs::equivalent(fs::path(path).parent_path() / ".", path_, ignored);
  for (const auto& entry : fs::directory_iterator(path_, ignored)) {
    const std::string file = entry.path().string();
    taken = taken || (HasJobFileName(file) && cli::IsSameFile(path, file));
  }
  if (!taken) return cli::CheckOutput(path);
  return ErrorAt({path}, "cannot write: it is a task, job or result of " +
                             SourceName(path_));
}

absl::StatusOr<JobFolder::Merged> JobFolder::Merge() const {
  while (true) {
    const JobTree tree = Tree();
    if (tree.value() == ValueRange{}) return Merged{};
    std::set<std::string> used;
    absl::StatusOr<std::string> certificate = tree.Certify([&](const Job& job) {
      absl::StatusOr<std::string> bytes =
          ReadFile(*used.insert(ResultPath(JobPath(path_, job))).first);
      if (bytes.ok()) bytes->erase(0, bytes->find('\n') + 1);
      return bytes;
    });
    if (!certificate.ok()) return certificate.status();
    std::istringstream stream(*certificate);
    const std::string flaw = qubic_verify::Check(stream).flaw;
    if (flaw.empty()) return Merged{tree.value(), *std::move(certificate)};
    const absl::StatusOr<bool> found = SetFlawedResultsAside(used);
    if (!found.ok()) return found.status();
    if (!*found)
      return ErrorAt({path_}, "the merged certificate does not pass: " + flaw);
  }
}

}  // namespace qubic::jobs
