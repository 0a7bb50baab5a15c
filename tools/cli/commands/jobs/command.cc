// qubic jobs split, list and merge.
#include "tools/cli/command.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "search/certificate.h"
#include "system/system.h"
#include "tools/cli/commands/jobs/job_folder.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic::jobs {
namespace {

cli::Json PathsJson(std::vector<std::string> paths) {
  for (std::string& path : paths) path = cli::FileNameJson(path);
  return paths;
}

class FolderCommand : public cli::Command {
 protected:
  void DeclareShared(CLI::App& app) {
    app.add_option("--width", width_,
                   "Moves to try at once where one good move is enough")
        ->transform(cli::Whole(1, kCellCount));
    cli::DeclareJson(app, json_);
  }

  int List(const absl::StatusOr<JobFolder>& folder,
           const std::optional<std::string>& input = {}) const {
    if (!folder.ok()) return cli::Fail(folder.status());
    const auto paths = folder->WriteNeeded(width_, input);
    if (!paths.ok()) return cli::Fail(paths.status());
    if (json_) {
      cli::PrintJson(cli::Json::object({{"jobs", PathsJson(*paths)}}));
    } else {
      // A program that reads the list needs each name as it is.
      const bool escape = os::IsTerminal(os::kStdout);
      for (const std::string& path : *paths) {
        cli::PrintLine(escape ? Printable(path) : path);
      }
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
    const std::optional<Position> position = LoadPositionWithValue(input_);
    if (!position) return FailureStatus(input_);
    return List(JobFolder::Create(folder_, {*position, depth_, within_}),
                input_.file());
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

  int Run() override { return List(JobFolder::Open(folder_)); }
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
    const absl::StatusOr<JobFolder> folder = JobFolder::Open(folder_);
    if (!folder.ok()) return cli::Fail(folder.status());
    absl::Status status = out_ ? folder->CheckOutput(*out_) : absl::OkStatus();
    if (!status.ok()) return cli::Fail(status);
    const auto merged = folder->Merge();
    if (!merged.ok()) return cli::Fail(merged.status());
    if (out_ && !merged->certificate.empty()) {
      status = cli::WriteFileAtomically(*out_, merged->certificate);
    }
    const auto open = folder->WriteNeeded(width_);
    status.Update(open.status());
    // That there is no win within so many moves says nothing of the value.
    const std::optional<int> within = folder->task().within;
    const ValueRange value =
        within && !merged->value.settled() ? ValueRange{} : merged->value;
    const std::string answer =
        within ? ClaimWord({{}, merged->value, within}) : ValueName(value);
    if (!status.ok() || !open->empty()) {
      cli::Note(absl::StrCat(
          "So far the ",
          within ? "answer is " + answer
                 : std::string("value is ") + cli::ValueWords(value),
          ".",
          open.ok() ? absl::StrCat(" Jobs to run: ", open->size(), ".") : ""));
    }
    if (out_ != "-" && json_) {
      cli::Json json = cli::Json::object(
          {{"position", ToNotation(folder->task().position)}});
      json.update(cli::ValueJson(value));
      if (within) json["claim"] = answer;
      if (open.ok()) json["jobs"] = PathsJson(*open);
      cli::PrintJson(json);
    } else if (out_ != "-") {
      cli::PrintLine(answer);
    }
    return status.ok() ? cli::kExitDone : cli::Fail(status);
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
