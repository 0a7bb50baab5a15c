// qubic jobs split, list and merge.
#include "tools/cli/command.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "search/certificate.h"
#include "system/system.h"
#include "tools/cli/commands/jobs/job_files.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/searching.h"
#include "tools/verify/checker.h"

namespace qubic::jobs {
namespace {

cli::Json PathsJson(std::vector<std::string> paths) {
  for (std::string& path : paths) path = cli::FileNameJson(path);
  return paths;
}

// Works on a folder of jobs and results as a whole.
class FolderCommand : public cli::Command {
 protected:
  void DeclareShared(CLI::App& app) {
    app.add_option("--width", width_,
                   "Moves to try at once where one good move is enough")
        ->transform(cli::Whole(1, kCellCount));
    cli::DeclareJson(app, json_);
  }

  JobTree Tree(const Task& task) const {
    const auto result_of = [this](const Job& job) {
      const std::string path = ResultPath(JobPath(folder_, job));
      const absl::StatusOr<JobResult> result = ReadResult(path, job);
      if (result.ok()) return *result;
      cli::Warn(
          {{path},
           absl::StrCat(result.status().message(), "; the job stays open")});
      return JobResult{};
    };
    return {task.position, task.depth, result_of, task.within};
  }

  // Writes the files of the jobs to run next, and returns their paths. None
  // replaces the file `input`.
  absl::StatusOr<std::vector<std::string>> WriteNeeded(
      const Task& task, const std::optional<std::string>& input = {}) const {
    std::vector<std::string> paths;
    std::vector<Job> unwritten;
    for (const Job& job : Tree(task).Needed(width_)) {
      const std::string& path = paths.emplace_back(JobPath(folder_, job));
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
          cli::ReplaceFile(JobPath(folder_, job), JobText(job),
                           /*sync_folder=*/job == unwritten.back());
      if (!status.ok()) return status;
    }
    return paths;
  }

  int List(const Task& task,
           const std::optional<std::string>& input = {}) const {
    const auto paths = cli::OrFail(WriteNeeded(task, input));
    if (json_) {
      cli::PrintJson(cli::Json::object({{"jobs", PathsJson(paths)}}));
    } else {
      // A program that reads the list needs each name as it is.
      const bool escape = os::IsTerminal(os::kStdout);
      for (const std::string& path : paths)
        cli::PrintLine(escape ? Printable(path) : path);
    }
    return cli::kExitDone;
  }

  std::string folder_;
  int width_ = 2;
  bool json_ = false;
};

class SplitJobs : public FolderCommand {
  void Declare(CLI::App& app) override {
    input_.Declare(app);
    app.add_option("--dir", folder_, "Where jobs and results go")
        ->type_name("FOLDER")
        ->required();
    app.add_option("--depth", depth_, "How many moves to split at the start")
        ->type_name("MOVES")
        ->transform(cli::Whole(0, kMostDepth));
    app.add_option("--within", within_,
                   "Ask only whether the mover wins within N of his moves")
        ->transform(cli::Whole(1, kNoHorizon - 1));
    DeclareShared(app);
  }

  int Run() override {
    const Task task{input_.LoadWithValue(), depth_, within_};
    const std::string path = TaskPath(folder_);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
      cli::OrFail(cli::MakeFolders(folder_));
      cli::OrFail(cli::ReplaceFile(path, TaskText(task)));
    } else if (ReadTask(folder_) != task) {
      cli::FailAt(
          {path},
          "this folder holds the jobs of another position, depth or --within");
    }
    return List(task, input_.file);
  }

  cli::PositionInput input_;
  int depth_ = 1;
  std::optional<int> within_;
};

class ListJobs : public FolderCommand {
  void Declare(CLI::App& app) override {
    app.add_option("FOLDER", folder_, "A folder that 'qubic jobs split' made")
        ->required();
    DeclareShared(app);
  }

  int Run() override { return List(ReadTask(folder_)); }
};

class MergeJobs : public FolderCommand {
  void Declare(CLI::App& app) override {
    app.add_option("FOLDER", folder_, "A folder that 'qubic jobs split' made")
        ->required();
    app.add_option("--out", out_, "Write the certificate of what is proven")
        ->type_name("PROOF");
    DeclareShared(app);
  }

  int Run() override {
    const Task task = ReadTask(folder_);
    if (out_) CheckOutput(*out_);
    const auto [proven, certificate] = Merge(task);
    absl::Status status;
    if (out_ && !certificate.empty())
      status = cli::WriteFileAtomically(*out_, certificate);
    const auto open = WriteNeeded(task);
    status.Update(open.status());
    // That there is no win within so many moves says nothing of the value.
    const ValueRange value =
        task.within && !proven.settled() ? ValueRange{} : proven;
    const std::string answer =
        task.within ? ClaimWord({{}, proven, task.within}) : ValueName(value);
    if (!status.ok() || !open->empty()) {
      cli::Note(absl::StrCat(
          "So far the ",
          task.within ? "answer is " + answer
                      : "value is " + cli::ValueWords(value),
          ".",
          open.ok() ? absl::StrCat(" Jobs to run: ", open->size(), ".") : ""));
    }
    cli::Json json =
        cli::Json::object({{"position", ToNotation(task.position)}});
    json.update(cli::ValueJson(value));
    if (task.within) json["claim"] = answer;
    if (open.ok()) json["jobs"] = PathsJson(*open);
    if (out_ != "-") cli::PrintResult(json_, json, answer);
    return status.ok() ? cli::kExitDone : cli::Fail(status);
  }

  // `path` must be no task, job or result of this folder, now or to come.
  void CheckOutput(const std::string& path) const {
    namespace fs = std::filesystem;
    std::error_code ignored;
    bool taken =
        HasJobFileName(path) &&
        fs::equivalent(fs::path(path).parent_path() / ".", folder_, ignored);
    for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
      const std::string file = entry.path().string();
      taken = taken || (HasJobFileName(file) && cli::IsSameFile(path, file));
    }
    if (taken) {
      cli::FailAt({path}, "cannot write: it is a task, job or result of " +
                              SourceName(folder_));
    }
    cli::OrFail(cli::CheckOutput(path));
  }

  // What is proven, and its checked certificate unless that is nothing.
  std::pair<ValueRange, std::string> Merge(const Task& task) const {
    while (true) {
      const JobTree tree = Tree(task);
      if (tree.value() == ValueRange{}) return {};
      std::set<std::string> used;
      std::string certificate = cli::OrFail(tree.Certify([&](const Job& job) {
        absl::StatusOr<std::string> bytes =
            ReadFile(*used.insert(ResultPath(JobPath(folder_, job))).first);
        if (bytes.ok()) bytes->erase(0, bytes->find('\n') + 1);
        return bytes;
      }));
      std::istringstream stream(certificate);
      const std::string flaw = qubic_verify::Check(stream).flaw;
      if (flaw.empty()) return {tree.value(), std::move(certificate)};
      if (std::ranges::count_if(used, SetAsideIfFlawed) == 0)
        cli::FailAt({folder_}, "the merged certificate does not pass: " + flaw);
    }
  }

  // Renames the result, so that its job is run again.
  static bool SetAsideIfFlawed(const std::string& path) {
    const std::string flaw = FlawIn(path);
    if (flaw.empty()) return false;
    const absl::Status status = cli::RenameFile(path, path + ".flawed");
    if (!status.ok())
      cli::FailAt({path}, absl::StrCat(flaw, "; ", status.message()));
    cli::Warn(
        {{path}, flaw + "; renamed to *.flawed, and its job is open again"});
    return true;
  }

  std::optional<std::string> out_;
};

const cli::Registration kJobs(
    {.name = "jobs",
     .summary = "Solve a hard position as many independent jobs",
     .example = "qubic jobs split board.txt --dir big | parallel qubic jobs "
                "solve --time 600\n"
                "qubic jobs merge big --out big.proof"});

const cli::Registration kSplitJobs(
    {.name = "jobs split",
     .summary = "Make a folder of jobs for a position, and list them",
     .details = "Running it again on the same folder loses nothing.",
     .example = "qubic jobs split positions/board.txt --dir big"},
    cli::Make<SplitJobs>);

const cli::Registration kListJobs(
    {.name = "jobs list",
     .summary = "List the jobs to run next, one path a line",
     .details =
         "Jobs that ran out of time are split. The list is empty once the\n"
         "results settle the value.",
     .example = "qubic jobs list big | parallel qubic jobs solve --time 600"},
    cli::Make<ListJobs>);

const cli::Registration kMergeJobs(
    {.name = "jobs merge",
     .summary = "Put the results together into a value and a certificate",
     .details =
         "Prints win, draw or loss once the checker has accepted the whole\n"
         "certificate. Otherwise it prints unknown, and splits the jobs that\n"
         "ran out of time.",
     .example = "qubic jobs merge big --out big.proof"},
    cli::Make<MergeJobs>);

}  // namespace
}  // namespace qubic::jobs
