// The engine's side of the protocol, for an agent that only chooses moves.
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/game.h"
#include "protocol/current_game.h"
#include "protocol/replies.h"
#include "protocol/request.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {

using protocol::Refused;
using protocol::Verb;

class Dialogue : public Tool {
 public:
  explicit Dialogue(std::string identity) : identity_(std::move(identity)) {}
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

  // A line with what is left to qubic/agent.py: "ready", "move", "move later",
  // "release", "quit" or nothing. Then one with the game, and the reply so far.
  std::string Take(std::string line) {
    const protocol::ParsedLine parsed =
        protocol::ParseLine({1, std::move(line), false});
    reply_ = protocol::SkippedReply(parsed.skipped);
    action_ = "";
    std::visit([this](const auto& request) { Handle(request); },
               parsed.request);
    return absl::StrCat(action_, "\n", Numbers(game_.game().value_or(Game())),
                        "\n", reply_);
  }

 private:
  void Handle(Verb verb) {
    if (verb == Verb::kUci || verb == Verb::kUgi) {
      absl::StrAppend(&reply_, identity_,
                      verb == Verb::kUci ? "uciok\n" : "ugiok\n");
    } else if (verb == Verb::kIsReady) {
      action_ = "ready";
    } else if (verb == Verb::kNewGame) {
      game_.Restart();
    } else if (verb == Verb::kStop || verb == Verb::kPonderHit) {
      action_ = "release";
    } else if (verb == Verb::kQuit) {
      action_ = "quit";
    } else if (verb == Verb::kDisplay) {
      game_.Display();
    } else if (verb != Verb::kNothing) {
      Handle(Refused{.cause = "an agent does not have this command"});
    }
  }

  void Handle(protocol::Query query) {
    if (const Position* position = game_.PositionFor(Refused::Kind::kQuery)) {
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
    if (request.from != protocol::SetPosition::From::kFile)
      return game_.Set(request);
    Handle(Refused{Refused::Kind::kPosition,
                   "an agent takes 'startpos' or 'fen', not a file"});
  }

  void Handle(const protocol::Go& request) {
    if (game_.PositionFor(Refused::Kind::kGo) == nullptr) return;
    const bool hold = request.limits.infinite || request.limits.ponder;
    action_ = hold ? "move later" : "move";
  }

  void Handle(const Refused& request) { game_.Refuse(request); }

  std::string identity_;  // The `id` lines.
  std::string reply_;
  const protocol::Writer write_ = [this](std::string_view lines) {
    reply_ += lines;
  };
  protocol::CurrentGame game_{write_};
  const char* action_ = "";
};

QUBIC_EXPORT char* qubic_new_dialogue(Tool** made, const char* identity) {
  return Reply([&] { *made = new Dialogue(identity); });
}

QUBIC_EXPORT char* qubic_take_line(Dialogue* dialogue, const Limit* /*limit*/,
                                   const char* line, size_t size) {
  return Reply([&] { return dialogue->Take({line, size}); });
}

// What an agent's native code has printed may still wait in C's buffer.
QUBIC_EXPORT int qubic_flush_stdout() { return std::fflush(stdout); }

}  // namespace qubic::python
