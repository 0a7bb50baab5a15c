// The engine's side of the protocol, for an agent that only chooses moves.
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "protocol/replies.h"
#include "protocol/request.h"
#include "tools/python/binding/module.h"

namespace qubic::python {
namespace {

using protocol::Refused;
using protocol::Verb;

class Dialogue {
 public:
  explicit Dialogue(std::string name) : name_(std::move(name)) {}

  // The reply so far, and what is left to qubic/agent.py: "move", "move later",
  // "release", "quit" or nothing.
  py::tuple Take(std::string line) {
    const protocol::ParsedLine parsed =
        protocol::ParseLine({1, std::move(line), false});
    reply_ = protocol::SkippedReply(parsed.skipped);
    action_ = "";
    std::visit([this](const auto& request) { Handle(request); },
               parsed.request);
    return py::make_tuple(Text(reply_), action_);
  }

  Game game() const { return game_.value_or(Game()); }

 private:
  void Handle(Verb verb) {
    if (verb == Verb::kUci || verb == Verb::kUgi) {
      absl::StrAppend(&reply_, "id name ", name_,
                      verb == Verb::kUci ? "\nuciok\n" : "\nugiok\n");
    } else if (verb == Verb::kIsReady) {
      reply_ += "readyok\n";
    } else if (verb == Verb::kNewGame) {
      game_ = Game();
    } else if (verb == Verb::kStop || verb == Verb::kPonderHit) {
      action_ = "release";
    } else if (verb == Verb::kQuit) {
      action_ = "quit";
    } else if (verb == Verb::kDisplay) {
      if (const Position* position = PositionFor(Refused::Kind::kOther)) {
        reply_ += protocol::DisplayReply(*position);
      }
    } else if (verb != Verb::kNothing) {
      Handle(Refused{.cause = "an agent does not have this command"});
    }
  }

  void Handle(protocol::Query query) {
    if (const Position* position = PositionFor(Refused::Kind::kQuery)) {
      reply_ += protocol::QueryReply(*position, query);
    }
  }

  void Handle(const protocol::SetOption& /*request*/) {
    Handle(Refused{.cause = "an agent has no options"});
  }

  void Handle(const protocol::GoPerft& /*request*/) {
    Handle(Refused{.cause = "an agent does not have 'go perft'"});
  }

  void Handle(const protocol::SetPosition& request) {
    using From = protocol::SetPosition::From;
    if (request.from == From::kFile) {
      return Handle(Refused{Refused::Kind::kPosition,
                            "an agent takes 'startpos' or 'fen', not a file"});
    }
    absl::StatusOr<GameFile> file =
        request.from == From::kStart
            ? GameFile()
            : ParseStart(request.text, {"<fen>", 1, 1});
    if (!file.ok()) return Refuse(Refused::Kind::kPosition, file.status());
    Game& game = game_.emplace(file->game);
    for (const std::string& move : request.moves) {
      if (const absl::Status played = game.Play(move); !played.ok()) {
        reply_ += protocol::WarningReply({{}, IgnoredMoveText(game, played)});
      }
    }
  }

  void Handle(const protocol::Go& request) {
    const Position* position = PositionFor(Refused::Kind::kGo);
    if (position == nullptr) return;
    const bool hold = request.limits.infinite || request.limits.ponder;
    action_ = hold ? "move later" : "move";
  }

  void Handle(const Refused& request) {
    Refuse(request.kind, absl::InvalidArgumentError(request.cause));
  }

  void Refuse(Refused::Kind kind, const absl::Status& error) {
    reply_ += protocol::ErrorReply(error);
    if (kind == Refused::Kind::kPosition) game_.reset();
    if (kind == Refused::Kind::kGo) reply_ += "bestmove (none)\n";
    if (kind == Refused::Kind::kQuery) reply_ += "response error\n";
  }

  const Position* PositionFor(Refused::Kind kind) {
    if (game_) return &game_->position();
    Handle(Refused{kind, "the last 'position' failed"});
    return nullptr;
  }

  std::string name_;
  std::optional<Game> game_ = Game();
  std::string reply_;
  const char* action_ = "";
};

}  // namespace

void BindDialogue(py::module_& core) {
  py::class_<Dialogue>(core, "Dialogue")
      .def(py::init<std::string>())
      .def("take", &Dialogue::Take)
      .def("game", &Dialogue::game);
}

}  // namespace qubic::python
