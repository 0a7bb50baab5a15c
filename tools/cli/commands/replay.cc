// qubic replay: draws a game move by move.
#include <string>

#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "tools/cli/command.h"
#include "tools/cli/position_batch.h"

namespace qubic {
namespace {

class Replay : public cli::Command {
  void Declare(CLI::App& app) override {
    batch_.Declare(app);
    app.add_flag("--final", final_only_, "Draw only the last cube");
    batch_.DeclareSvg(app);
  }

  int Run() override {
    return batch_.Run([this](const Game& game) { return Show(game); });
  }

  absl::StatusOr<cli::Result> Show(const Game& game) const {
    const Position& last = game.position();
    if (absl::Status status = CheckHasResult(last); !status.ok()) return status;
    const Bitboard line = CompleteLine(last.own()) | CompleteLine(last.other());
    return cli::Result{batch_.json ? "" : Draw(game),
                       {{"start", ToNotation(game.start())},
                        {"moves", CellNames(game.moves())},
                        {"line", CellNames(line)}},
                       {game, {ResultSentence(last)}}};
  }

  std::string Draw(const Game& game) const {
    std::string text = DrawCube(final_only_ ? game.position() : game.start());
    for (size_t i = 0; i < game.moves().size() && !final_only_; ++i) {
      const Player mover = game.PositionAfter(i).mover();
      text += '\n' + MoveSentence(mover, game.moves()[i]) + "\n\n";
      text += DrawCube(game.PositionAfter(i + 1));
    }
    return text + '\n' + ResultSentence(game.position()) + '\n';
  }

  cli::PositionBatch batch_;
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
