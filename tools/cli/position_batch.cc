#include "tools/cli/position_batch.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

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
  if (!many_) RunInput(work);
  for (size_t i = 0; many_ && i < inputs.size() && !stopped(); ++i) {
    RunPath(inputs[i], work);
  }
  if (Interrupted()) return kExitInterrupted;
  return failed_ ? kExitFailed : kExitDone;
}

void PositionBatch::RunPath(const std::string& path, const Work& work) {
  const absl::StatusOr<std::vector<std::string>> files =
      IsFolderPath(path) ? PositionFilesIn(path) : std::vector{path};
  if (!files.ok()) {
    Begin(path);
    return Refuse(files.status());
  }
  for (size_t i = 0; i < files->size() && !stopped(); ++i) {
    Begin((*files)[i]);
    RunInput(work);
  }
}

// The heading comes first, so that a terminal shows the file's messages below.
void PositionBatch::Begin(const std::string& path) {
  input_.set_file(path);
  if (json_) return;
  output_lost_ = !PrintLine((std::exchange(begun_, true) ? "\n==> " : "==> ") +
                            input_.source() + " <==");
}

void PositionBatch::RunInput(const Work& work) {
  const absl::StatusOr<Game> game = input_.Read();
  if (!game.ok()) return Refuse(game.status());
  const absl::StatusOr<Result> result = work(*game);
  if (!result.ok()) return Refuse(result.status());
  if (result->warning) Warn({place(), *result->warning});
  if (result->failed) failed_ = true;
  if (input_.strict() && (result->warning || !input_.warnings().empty()))
    failed_ = true;
  if (!json_) {
    output_lost_ = !Print(result->text);
    return;
  }
  Json json = Json::object();
  if (many_) json["file"] = FileNameJson(file().value_or(""));
  json.update(input_.Describe(game->position()));
  json.update(result->json);
  output_lost_ = !PrintJson(json);
}

void PositionBatch::Refuse(const absl::Status& error) {
  failed_ = true;
  const bool needs_place = many_ && ErrorPlace(error).empty();
  const absl::Status placed =
      needs_place ? ErrorAt(place(), std::string(error.message())) : error;
  Fail(placed);
  if (many_ && json_) {
    output_lost_ =
        !PrintJson(Json::object({{"file", FileNameJson(file().value_or(""))},
                                 {"error", ErrorText(placed)}}));
  }
}

bool PositionBatch::stopped() const { return output_lost_ || Interrupted(); }

}  // namespace qubic::cli
