// qubic replay: draws a game move by move.
#include <string>

#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "tools/cli/command.h"
#include "tools/cli/figure_option.h"
#include "tools/cli/json.h"
#include "tools/cli/position_batch.h"

namespace qubic {
namespace {

class Replay : public cli::Command {
  void Declare(CLI::App& app) override {
    batch_.Declare(app);
    app.add_flag("--final", final_only_, "Draw only the last cube");
    svg_.Declare(app);
  }

  int Run() override {
    return svg_.Run(batch_, batch_.paths(),
                    [this](const Game& game) { return Show(game); });
  }

  absl::StatusOr<cli::PositionBatch::Result> Show(const Game& game) {
    const absl::Status status = CheckHasResult(game.position());
    if (!status.ok())
      return ErrorAt(batch_.place(), std::string(status.message()));
    svg_.Set({game, {ResultSentence(game.position())}});
    return cli::PositionBatch::Result{batch_.json() ? "" : Draw(game),
                                      Describe(game)};
  }

  static cli::Json Describe(const Game& game) {
    const Position& last = game.position();
    cli::Json json = cli::Json::object();
    json["start"] = ToNotation(game.start());
    json["moves"] = CellNames(game.moves());
    json["line"] =
        CellNames(CompleteLine(last.own()) | CompleteLine(last.other()));
    return json;
  }

  std::string Draw(const Game& game) const {
    std::string text = DrawCube(final_only_ ? game.position() : game.start());
    for (size_t i = 0; i < game.moves().size() && !final_only_; ++i) {
      text += '\n';
      text += MoveSentence(game.PositionAfter(i).mover(), game.moves()[i]);
      text += "\n\n";
      text += DrawCube(game.PositionAfter(i + 1));
    }
    return text + '\n' + ResultSentence(game.position()) + '\n';
  }

  cli::PositionBatch batch_;
  cli::FigureOption svg_;
  bool final_only_ = false;
};

const cli::Registration kReplay(
    {.name = "replay",
     .summary = "Draw a game move by move",
     .details = "A move that cannot be played gets a warning and is ignored.",
     .example = "qubic replay positions/games/x-wins.txt --final\n"
                "qubic replay positions/games/x-wins.txt --svg game.svg\n"
                "qubic replay --moves \"000 111 001\""},
    cli::Make<Replay>);

}  // namespace
}  // namespace qubic
