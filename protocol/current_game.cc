#include "protocol/current_game.h"

#include <filesystem>
#include <string>
#include <system_error>

#include "engine/game_file.h"
#include "engine/input_file.h"
#include "protocol/replies.h"

namespace qubic::protocol {
namespace {

absl::StatusOr<GameFile> Load(const SetPosition& request) {
  if (request.from == SetPosition::From::kStart) return GameFile();
  if (request.from == SetPosition::From::kNotation) {
    return ParseStart(request.text, {"<fen>", 1, 1});
  }
  // Reading a pipe or a terminal could hang the engine, or eat its commands.
  std::error_code ignored;
  if (request.text == "-" || std::filesystem::is_other(request.text, ignored)) {
    return ErrorAt({SourceName(request.text)}, "not a regular file");
  }
  return ReadGameFile(request.text);
}

}  // namespace

void CurrentGame::Set(const SetPosition& request) {
  std::error_code ignored;
  if (request.whole_path != request.text &&
      std::filesystem::exists(request.whole_path, ignored)) {
    return Set({request.from, request.whole_path});
  }
  absl::StatusOr<GameFile> file = Load(request);
  if (!file.ok()) return Refuse(Refused::Kind::kPosition, file.status());
  for (const Warning& warning : file->warnings)
    write_(WarningReply(warning.cause, warning.place));
  if (file->more_warnings > 0)
    write_(WarningReply(MoreWarningsText(file->more_warnings)));
  for (const std::string& move : request.moves) {
    const absl::Status played = file->game.Play(move);
    // Without the move that this word stood for, all later ones change colour.
    if (absl::IsInvalidArgument(played))
      return Refuse(Refused::Kind::kPosition, played);
    if (!played.ok()) write_(WarningReply(IgnoredMoveText(file->game, played)));
  }
  game_ = file->game;
}

void CurrentGame::Display() {
  if (const Position* position = PositionFor(Refused::Kind::kOther)) {
    write_(DisplayReply(*position));
  }
}

void CurrentGame::Refuse(Refused::Kind kind, const absl::Status& error) {
  RefuseWith(kind, ErrorReply(error));
}

void CurrentGame::RefuseWith(Refused::Kind kind, std::string_view lines) {
  write_(lines);
  if (kind == Refused::Kind::kPosition) game_.reset();
  if (kind == Refused::Kind::kGo) write_("bestmove (none)\n");
  if (kind == Refused::Kind::kQuery) write_("response error\n");
}

const Position* CurrentGame::PositionFor(Refused::Kind kind) {
  if (game_) return &game_->position();
  Refuse(kind, absl::FailedPreconditionError(
                   "there is no position, since the last 'position' failed"));
  return nullptr;
}

}  // namespace qubic::protocol
