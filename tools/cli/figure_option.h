// The option --svg, for a command that runs a PositionBatch.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/characters.h"
#include "tools/cli/console.h"
#include "tools/cli/figure.h"
#include "tools/cli/files.h"
#include "tools/cli/position_batch.h"

namespace qubic::cli {

class FigureOption {
 public:
  CLI::Option* Declare(CLI::App& app) {
    return app
        .add_option("--svg", path_, "Also draw one input's result in this file")
        ->type_name("FILE");
  }

  // For the work to call.
  void Set(Figure figure) { figure_ = std::move(figure); }

  // PositionBatch::Run, and then writes the figure, so that the result is
  // printed even if that fails.
  int Run(PositionBatch& batch, const std::vector<std::string>& inputs,
          const PositionBatch::Work& work) const {
    if (!path_) return batch.Run(inputs, work);
    if (inputs.size() > 1 || (!inputs.empty() && IsFolderPath(inputs[0])))
      return UsageError("--svg draws one board or game, so give one file");
    if (path_ == "-")
      return UsageError("--svg needs a file, since the text goes to stdout");
    absl::Status status = CheckOutput(
        *path_, inputs.empty() ? std::nullopt : std::optional(inputs[0]));
    status.Update(CheckHoldsNothingElse(*path_));
    if (!status.ok()) return Fail(status);
    const int exit_status = batch.Run(inputs, work);
    if (figure_) status = WriteFileAtomically(*path_, ToSvg(*figure_));
    return status.ok() ? exit_status : Fail(status);
  }

 private:
  // `--svg *.txt`, with the figure's name forgotten, must not cost a game.
  static absl::Status CheckHoldsNothingElse(const std::string& path) {
    std::error_code ignored;
    char first = '<';
    if (!path.ends_with(".svg") &&
        std::filesystem::is_regular_file(path, ignored))
      std::ifstream(path).get(first);
    if (first == '<') return absl::OkStatus();
    return ErrorAt({Printable(path)},
                   "cannot write: it exists, and is not an SVG file");
  }

  std::optional<std::string> path_;
  std::optional<Figure> figure_;
};

}  // namespace qubic::cli
