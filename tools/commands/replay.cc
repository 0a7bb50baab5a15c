// qubic replay: draws a game move by move.
#include <optional>
#include <string>

#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"

namespace qubic {
namespace {

class Replay : public cli::Command {
  void Declare(cli::Options& options) override {
    input_.Declare(options);
    options.Add("--final", &final_only_, "Draw only the last cube");
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    const std::optional<Game> game = input_.Load();
    if (!game) return input_.exit_status();
    const absl::Status status = CheckHasResult(game->position());
    if (!status.ok()) {
      return cli::Fail(
          ErrorAt({input_.source()}, std::string(status.message())));
    }
    if (json_) {
      cli::PrintJson(Describe(*game));
    } else {
      cli::Print(Draw(*game));
    }
    return cli::kExitDone;
  }

  cli::Json Describe(const Game& game) const {
    const Position& last = game.position();
    cli::Json json = input_.Describe(last);
    json.Set("start", ToNotation(game.start()));
    json.Set("moves", CellNames(game.moves()));
    json.Set("line",
             CellNames(CompleteLine(last.own()) | CompleteLine(last.other())));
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

  cli::PositionInput input_;
  bool final_only_ = false;
  bool json_ = false;
};

const cli::Registration kReplay(
    {.name = "replay",
     .summary = "Draw a game move by move",
     .details = "A move that cannot be played gets a warning and is ignored.",
     .example = "qubic replay positions/games/x-wins.txt --final"},
    cli::Make<Replay>);

}  // namespace
}  // namespace qubic
