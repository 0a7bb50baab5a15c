#include "tools/cli/position_batch.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/input_file.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"

namespace qubic::cli {
namespace {

// In order of name, without hidden files and the answers to exercises. A
// match's are those in games/.
absl::StatusOr<std::vector<std::string>> PositionFilesIn(
    std::filesystem::path folder) {
  std::error_code error;
  const bool match = std::filesystem::exists(folder / "match.json", error) &&
                     IsFolderPath((folder / "games").string());
  if (match) folder /= "games";
  std::vector<std::string> files;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    if (!path.filename().string().starts_with('.') &&
        path.extension() != ".answers" &&
        (!match || path.extension() == ".txt")) {
      files.push_back(path.generic_string());
    }
  }
  const Place place{SourceName(folder.generic_string())};
  if (error) return ErrorAt(place, "cannot read: " + error.message());
  std::sort(files.begin(), files.end());
  // Opening a pipe could wait for ever.
  std::erase_if(files, [&](const std::string& path) {
    const auto status = std::filesystem::status(path, error);
    const bool skip = is_directory(status) || is_other(status);
    if (skip) Note(SourceName(path) + ": skipped, not a regular file");
    return skip;
  });
  if (files.empty()) return ErrorAt(place, "this folder has no files to read");
  return files;
}

}  // namespace

bool IsFolderPath(const std::string& path) {
  std::error_code ignored;  // Reading it as a file then gives the cause.
  return path != "-" && std::filesystem::is_directory(path, ignored);
}

void PositionBatch::Declare(CLI::App& app) {
  app.add_option("FILE", first_path_,
                 "A board, a game, or a folder of them; - is stdin");
  app.add_option("MORE", more_paths_, "Further files or folders");
  input_.Declare(app, /*file_name=*/"");
  DeclareJson(app, json_);
}

std::vector<std::string> PositionBatch::paths() const {
  std::vector<std::string> all = more_paths_;
  if (first_path_.has_value()) all.insert(all.begin(), *first_path_);
  return all;
}

int PositionBatch::Run(const std::vector<std::string>& inputs,
                       const Work& work) {
  if (!inputs.empty()) input_.set_file(inputs[0]);
  if (!input_.CheckUsage()) return input_.exit_status();
  many_ = inputs.size() > 1 || (!inputs.empty() && IsFolderPath(inputs[0]));
  const bool shared = many_ && positions_per_task_ > 0;
  const size_t table_bytes = static_cast<size_t>(flags_.hash_megabytes) << 20;
  const int workers =
      shared ? WorkersThatFit(flags_.Workers(positions_per_task_), table_bytes)
             : 1;
  flags_.shows_progress = workers == 1;
  std::optional<Progress> progress;
  if (workers > 1) {
    progress.emplace(
        [&] { return absl::StrCat("Searching file ", shown_ + 1); });
  }
  WorkQueue queue(workers, shared ? flags_.SharedThreads() : 0,
                  workers > 1 ? &CatchInterrupt() : nullptr);
  if (shared) flags_.threads = "1";  // The queue deals out the others.
  if (!many_) AddInput(work, queue);
  for (size_t i = 0; many_ && i < inputs.size(); ++i) {
    if (!AddPath(inputs[i], work, queue)) break;
  }
  const absl::Status status = queue.Finish();
  WarnOfRefusedThreads();
  if (!status.ok()) return Fail(status);
  if (Interrupted()) return kExitInterrupted;
  return failed_ ? kExitFailed : kExitDone;
}

bool PositionBatch::AddPath(const std::string& path, const Work& work,
                            WorkQueue& queue) {
  const absl::StatusOr<std::vector<std::string>> files =
      IsFolderPath(path) ? PositionFilesIn(path) : std::vector{path};
  if (!files.ok()) {
    return AddHeading(path, queue) &&
           queue.AddStep(std::bind_front(&PositionBatch::Refuse, this, input_,
                                         files.status()));
  }
  return std::ranges::all_of(*files, [&](const std::string& file) {
    return AddHeading(file, queue) && AddInput(work, queue);
  });
}

// The heading comes first, so that a terminal shows the file's messages below.
bool PositionBatch::AddHeading(const std::string& path, WorkQueue& queue) {
  if (Interrupted()) return false;
  input_.set_file(path);
  const std::string heading =
      (std::exchange(begun_, true) ? "\n==> " : "==> ") + input_.source() +
      " <==";
  return json_ || hidden_ || queue.AddStep([=] { return PrintLine(heading); });
}

bool PositionBatch::AddInput(const Work& work, WorkQueue& queue) {
  const absl::StatusOr<Game> game = input_.Read();
  if (!game.ok()) {
    return queue.AddStep(
        std::bind_front(&PositionBatch::Refuse, this, input_, game.status()));
  }
  if (!input_.warnings().empty()) {
    queue.AddStep([input = input_] {
      input.ShowWarnings();
      return true;
    });
  }
  return queue.Add([this, &work, input = input_,
                    game = *game](const WorkQueue::Worker& worker) {
    Task task{game, input.file(), flags_, worker.index};
    task.flags.spare_threads = worker.spare_threads;
    return std::bind_front(&PositionBatch::Show, this, input, game.position(),
                           work(task));
  });
}

bool PositionBatch::Show(const PositionInput& input, const Position& position,
                         const absl::StatusOr<Result>& result) {
  if (!result.ok()) return Refuse(input, result.status());
  ++shown_;
  if (result->warning) Warn({{input.source()}, *result->warning});
  if (result->failed) failed_ = true;
  if (input.strict() && (result->warning || !input.warnings().empty()))
    failed_ = true;
  if (hidden_) return true;
  if (!json_) return Print(result->text);
  Json json = Json::object();
  if (many_) json["file"] = FileNameJson(input.file().value_or(""));
  json.update(input.Describe(position));
  json.update(result->json);
  return PrintJson(json);
}

bool PositionBatch::Refuse(const PositionInput& input,
                           const absl::Status& error) {
  ++shown_;
  failed_ = true;
  const bool needs_place = many_ && ErrorPlace(error).empty();
  const absl::Status placed =
      needs_place ? ErrorAt({input.source()}, std::string(error.message()))
                  : error;
  Fail(placed);
  if (!many_ || !json_ || hidden_) return true;
  return PrintJson(
      Json::object({{"file", FileNameJson(input.file().value_or(""))},
                    {"error", ErrorText(placed)}}));
}

}  // namespace qubic::cli
