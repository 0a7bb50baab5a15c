#include "tools/cli/position_batch.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "engine/input_file.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/progress.h"

namespace qubic::cli {
namespace {

bool IsFolderPath(const std::string& path) {
  std::error_code ignored;  // Reading it as a file then gives the cause.
  return path != "-" && std::filesystem::is_directory(path, ignored);
}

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

// The keys that begin a JSON result.
Json InputJson(const GameFile& read) {
  Json warnings = Json::array();
  for (const Warning& warning : read.warnings) {
    warnings.push_back(Json::object({{"line", warning.place.line},
                                     {"column", warning.place.column},
                                     {"cause", warning.cause}}));
  }
  const Position& position = read.game.position();
  Json json = Json::object({{"position", ToNotation(position)},
                            {"mover", std::string(1, Letter(position.mover()))},
                            {"result", ResultWord(position)},
                            {"warnings", warnings}});
  if (read.more_warnings > 0) json["more_warnings"] = read.more_warnings;
  return json;
}

}  // namespace

void PositionBatch::Declare(CLI::App& app) {
  // Apart, since CLI11 unwraps a name such as "[a]" that goes into a vector.
  app.add_option("FILE", input_.file,
                 "A board, a game, or a folder of them; - is stdin");
  app.add_option("MORE", paths, "Further files or folders");
  app.final_callback([this] {
    if (input_.file) paths.insert(paths.begin(), *input_.file);
  });
  input_.Declare(app, /*file_name=*/"");
  DeclareJson(app, json);
}

CLI::Option* PositionBatch::DeclareSvg(CLI::App& app) {
  return app
      .add_option("--svg", svg_path_,
                  "Also draw one input's result in this file")
      ->type_name("FILE");
}

bool PositionBatch::many() const {
  return paths.size() > 1 || (!paths.empty() && IsFolderPath(paths[0]));
}

void PositionBatch::CheckSvg(const std::string& path) const {
  RefuseIf(many(), "--svg draws one board or game, so give one file");
  RefuseIf(path == "-", "--svg needs a file, since the text goes to stdout");
  OrFail(CheckOutput(path, input_.file));
  // `--svg *.txt`, with the figure's name forgotten, must not cost a game.
  std::error_code ignored;
  char first = '<';
  if (!path.ends_with(".svg") &&
      std::filesystem::is_regular_file(path, ignored))
    std::ifstream(path).get(first);
  if (first != '<') {
    FailAt({Printable(path)},
           "cannot write: it exists, and is not an SVG file");
  }
}

int PositionBatch::Run(const Work& work) {
  input_.file = paths.empty() ? std::nullopt : std::optional(paths[0]);
  if (svg_path_) CheckSvg(*svg_path_);
  input_.CheckUsage();
  const bool shared = many() && positions_per_task_ > 0;
  if (shared)
    workers_ = WorkersThatFit(flags_.Workers(positions_per_task_),
                              flags_.hash_bytes());
  std::optional<Progress> progress;
  if (workers_ > 1) {
    progress.emplace(
        [&] { return absl::StrCat("Searching file ", shown_ + 1); });
  }
  WorkQueue queue(workers_, shared ? flags_.SharedThreads() : 0,
                  workers_ > 1 ? &CatchInterrupt() : nullptr);
  if (shared) flags_.threads = "1";  // The queue deals out the others.
  if (paths.empty()) AddInput(work, queue);
  for (const std::string& path : paths) {
    if (!AddPath(path, work, queue)) break;
  }
  const absl::Status status = queue.Finish();
  WarnOfRefusedThreads();
  if (!status.ok()) return Fail(status);
  // Last, so that the result is printed even if this fails.
  if (svg_path_ && figure_)
    OrFail(WriteFileAtomically(*svg_path_, ToSvg(*figure_)));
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
  if (!many()) return true;
  if (Interrupted()) return false;
  input_.file = path;
  const std::string heading =
      (std::exchange(begun_, true) ? "\n==> " : "==> ") + input_.source() +
      " <==";
  return json || hides_results ||
         queue.AddStep([=] { return PrintLine(heading); });
}

bool PositionBatch::AddInput(const Work& work, WorkQueue& queue) {
  const absl::StatusOr<GameFile> read = input_.Read();
  if (!read.ok()) {
    return queue.AddStep(
        std::bind_front(&PositionBatch::Refuse, this, input_, read.status()));
  }
  if (!read->warnings.empty()) {
    queue.AddStep([input = input_, read] {
      input.ShowWarnings(*read);
      return true;
    });
  }
  return queue.Add(
      [this, &work, input = input_, read](const WorkQueue::Worker& worker) {
        const Task task{read->game, input, flags_, worker, workers_ == 1};
        return std::bind_front(&PositionBatch::Show, this, input, *read,
                               work(task));
      });
}

bool PositionBatch::Show(const PositionInput& input, const GameFile& read,
                         const absl::StatusOr<Result>& result) {
  if (!result.ok()) return Refuse(input, result.status());
  ++shown_;
  figure_ = result->figure;
  if (result->warning) Warn({{input.source()}, *result->warning});
  const bool warned = result->warning || !read.warnings.empty();
  if (result->failed || (input.strict && warned)) failed_ = true;
  if (hides_results) return true;
  if (!json) return Print(result->text);
  Json object = Json::object();
  if (many()) object["file"] = FileNameJson(input.file.value_or(""));
  object.update(InputJson(read));
  object.update(result->json);
  return PrintJson(object);
}

bool PositionBatch::Refuse(const PositionInput& input,
                           const absl::Status& error) {
  ++shown_;
  failed_ = true;
  const bool of_input = many() || !absl::IsResourceExhausted(error);
  const absl::Status placed =
      of_input ? WithPlace({input.source()}, error) : error;
  Fail(placed);
  if (!many() || !json || hides_results) return true;
  return PrintJson(
      Json::object({{"file", FileNameJson(input.file.value_or(""))},
                    {"error", ErrorText(placed)}}));
}

}  // namespace qubic::cli
