#include "tools/commands/match/referee.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"

namespace qubic::match {
namespace {

using std::chrono::milliseconds;

milliseconds Whole(Clock::duration time) {
  return std::chrono::floor<milliseconds>(time);
}

Forfeit ForfeitFor(Player player, const absl::Status& failure) {
  Fault fault = Fault::kCrash;
  if (absl::IsDeadlineExceeded(failure)) fault = Fault::kHang;
  if (absl::IsResourceExhausted(failure)) fault = Fault::kFlood;
  return {player, fault, absl::StrCat(failure.message())};
}

std::string Note(const EngineClient& engine, const InfoReply& info,
                 Clock::duration used) {
  std::string note = absl::StrCat(Whole(used).count(), " ms");
  if (info.depth) absl::StrAppend(&note, ", depth ", *info.depth);
  if (info.mate) {
    absl::StrAppend(&note, ", mate ", engine.MateInMoves(*info.mate));
  } else if (info.proven) {
    absl::StrAppend(&note, ", ", ValueName(*info.proven));
  } else if (info.centipawns) {
    absl::StrAppend(&note, ", cp ", *info.centipawns);
  }
  return note;
}

}  // namespace

absl::Status Referee::StartEngines() {
  const absl::Status first = EnsureRunning(0);
  return first.ok() ? EnsureRunning(1) : first;
}

absl::Status Referee::EnsureRunning(int engine) {
  if (engines_[engine] != nullptr) return absl::OkStatus();
  absl::Status status = StartEngine(engine);
  if (status.ok()) return status;
  return {
      status.code(),
      absl::StrCat("engine ", engine + 1, " (",
                   Excerpt(settings_.engines[engine].command), ") ",
                   absl::IsInvalidArgument(status) ? "" : "will not start: ",
                   status.message())};
}

absl::Status Referee::StartEngine(int engine) {
  const EngineSettings& wanted = settings_.engines[engine];
  absl::StatusOr<std::unique_ptr<EngineClient>> client =
      EngineClient::Start(wanted.command, &stop_);
  if (!client.ok()) return client.status();
  if (absl::Status set = (*client)->SetOptions(wanted.options); !set.ok()) {
    return set;
  }
  engines_[engine] = *std::move(client);
  return absl::OkStatus();
}

std::string Referee::OwnName(int engine) const {
  const std::string& name = engines_[engine]->name();
  return name.empty() ? Excerpt(settings_.engines[engine].command) : name;
}

absl::StatusOr<Record> Referee::Play(int number) {
  if (absl::Status started = StartEngines(); !started.ok()) return started;
  Record record{number, Game(settings_.OpeningOf(number))};
  record.forfeit = PlayOut(record);
  return Conclude(std::move(record));
}

absl::StatusOr<Record> Referee::AskForMove(const Position& position) {
  if (absl::Status started = EnsureRunning(0); !started.ok()) return started;
  Record record{position.mover() == Player::kX ? 0 : 1, Game(position)};
  record.forfeit = BeginGame(record.number, position.mover());
  if (!record.forfeit) record.forfeit = PlayMove(record);
  return Conclude(std::move(record));
}

absl::StatusOr<Record> Referee::Conclude(Record record) {
  if (record.forfeit) {
    engines_[EngineOf(record.number, record.forfeit->player)].reset();
    // Being stopped looks like a fault, and is not the engine's.
    if (stop_) return absl::CancelledError("interrupted");
  }
  return record;
}

std::optional<Forfeit> Referee::BeginGame(int number, Player player) {
  const int engine = EngineOf(number, player);
  clocks_[engine] = milliseconds(settings_.engines[engine].clock_ms);
  const absl::Status ready = engines_[engine]->NewGame();
  if (ready.ok()) return std::nullopt;
  return ForfeitFor(player, ready);
}

std::optional<Forfeit> Referee::PlayOut(Record& record) {
  for (const Player player : {Player::kX, Player::kO}) {
    if (auto forfeit = BeginGame(record.number, player)) return forfeit;
  }
  while (!record.game.position().finished()) {
    if (std::optional<Forfeit> forfeit = PlayMove(record)) return forfeit;
  }
  return std::nullopt;
}

std::optional<Forfeit> Referee::PlayMove(Record& record) {
  Game& game = record.game;
  const Player mover = game.position().mover();
  const int index = EngineOf(record.number, mover);
  const EngineSettings& limits = settings_.engines[index];
  EngineClient& engine = *engines_[index];

  const bool timed = limits.clock_ms > 0 || limits.movetime_ms > 0;
  Clock::duration allowed = milliseconds(settings_.timeout_ms);
  if (limits.movetime_ms > 0) allowed = milliseconds(limits.movetime_ms);
  if (limits.clock_ms > 0) allowed = clocks_[index];

  absl::Status status = engine.SetPosition(game.start(), game.moves());
  const Clock::time_point start = Clock::now();
  if (status.ok()) status = engine.Go(RequestFor(record.number, mover));
  if (!status.ok()) return ForfeitFor(mover, status);
  InfoReply last;
  const absl::StatusOr<std::string> move = engine.AwaitMove(
      start + allowed + milliseconds(settings_.margin_ms),
      [&last](const InfoReply& info) {
        if (info.multipv == 1 && (info.centipawns || info.mate)) last = info;
      });
  const Clock::duration used = Clock::now() - start;

  if (absl::IsDeadlineExceeded(move.status())) {
    return Forfeit{
        mover, timed ? Fault::kTime : Fault::kHang,
        absl::StrCat("no move within ", Whole(allowed).count(),
                     " ms and the margin of ", settings_.margin_ms, " ms")};
  }
  if (!move.ok()) return ForfeitFor(mover, move.status());
  if (const absl::Status legal = game.Play(*move); !legal.ok()) {
    return Forfeit{mover, Fault::kIllegal, absl::StrCat(legal.message())};
  }
  clocks_[index] = std::max(clocks_[index] - used, Clock::duration::zero()) +
                   milliseconds(limits.increment_ms);
  record.notes.push_back(Note(engine, last, used));
  return std::nullopt;
}

GoRequest Referee::RequestFor(int number, Player mover) const {
  const int own = EngineOf(number, mover);
  const EngineSettings& limits = settings_.engines[own];
  GoRequest request{.movetime = milliseconds(limits.movetime_ms),
                    .depth = limits.depth,
                    .nodes = limits.nodes};
  if (limits.clock_ms == 0) return request;
  const auto clock_of = [&](Player player) -> GoRequest::PlayerClock {
    int engine = EngineOf(number, player);
    // An opponent who has no clock is shown with the mover's.
    if (settings_.engines[engine].clock_ms == 0) engine = own;
    return {Whole(clocks_[engine]),
            milliseconds(settings_.engines[engine].increment_ms)};
  };
  request.clocks = {clock_of(Player::kX), clock_of(Player::kO)};
  return request;
}

}  // namespace qubic::match
