#include "tools/cli/commands/match/referee.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/words.h"
#include "tools/cli/commands/match/identity.h"
#include "tools/cli/console.h"
#include "tools/cli/searching.h"

namespace qubic::match {
namespace {

using std::chrono::milliseconds;

milliseconds Whole(Clock::duration time) {
  return std::chrono::floor<milliseconds>(time);
}

std::string CauseOf(const absl::Status& failure) {
  const bool timed_out = absl::IsDeadlineExceeded(failure);
  return absl::StrCat(
      failure.message(),
      timed_out ? "; if it needs longer, raise --start-timeout" : "");
}

Forfeit ForfeitFor(Player player, const absl::Status& failure) {
  Fault fault = Fault::kCrash;
  if (absl::IsDeadlineExceeded(failure)) fault = Fault::kHang;
  if (absl::IsResourceExhausted(failure)) fault = Fault::kFlood;
  return {player, fault, CauseOf(failure)};
}

// Steps of a prime visit every seed of the range before any comes again.
int64_t SeedOfPair(uint64_t match_seed, int pair, const OptionReply& option) {
  constexpr uint64_t kPrime = 2'654'435'761;
  constexpr int kLargest = std::numeric_limits<int>::max();
  const int64_t least = option.least.value_or(0);
  const uint64_t count =
      1 + std::min<uint64_t>(
              static_cast<uint64_t>(option.most.value_or(kLargest)) - least,
              kLargest);
  const uint64_t first = std::mt19937_64(match_seed)() % count;
  return static_cast<int64_t>(least + (first + pair * kPrime) % count);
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

Referee::~Referee() {
  game_ = "end";
  for (Engine& engine : engines_) engine.client.reset();
}

absl::Status Referee::StartEngines() {
  for (int engine = 0; engine < settings_.engine_count(); ++engine) {
    engines_[engine].may_have_changed = true;
    if (absl::Status status = EnsureRunning(engine); !status.ok())
      return status;
  }
  return absl::OkStatus();
}

absl::Status Referee::EnsureRunning(int engine) {
  if (engines_[engine].client != nullptr) return absl::OkStatus();
  absl::Status status = StartEngine(engine);
  if (status.ok()) return status;
  const bool starts =
      absl::IsInvalidArgument(status) || absl::IsFailedPrecondition(status);
  std::string message = absl::StrCat(
      "engine ", engine + 1, " (", Excerpt(settings_.engines[engine].command),
      ") ", starts ? "" : "will not start: ", CauseOf(status));
  // The cause of a crash already quotes one line.
  const LastLines& last_lines = engines_[engine].last_lines;
  if (last_lines.error_count() > (absl::IsUnavailable(status) ? 1 : 0)) {
    absl::StrAppend(&message, "\n", absl::StrJoin(last_lines.Errors(), "\n"));
  }
  return {status.code(), message};
}

absl::Status Referee::StartEngine(int index) {
  const EngineSettings& wanted = settings_.engines[index];
  Engine& engine = engines_[index];
  engine.last_lines = {};
  const bool check =
      std::exchange(engine.may_have_changed, true) && wanted.identity;
  absl::Status status = check ? CheckFiles(*wanted.identity) : absl::OkStatus();
  if (!status.ok()) return status;
  engine.identity =
      wanted.identity ? *wanted.identity : Identity{"", FilesOf(wanted)};

  absl::StatusOr<std::unique_ptr<EngineClient>> client = EngineClient::Start(
      wanted.command, &stop_, milliseconds(wanted.start_timeout_ms),
      [this, index](EngineStream stream, std::string_view line) {
        engines_[index].last_lines.Add(stream, line);
        cli::PassOnShortage(line);
        log_.Add(game_, index, stream, line);
      });
  if (!client.ok()) return client.status();
  const std::string& name = (*client)->name();
  engine.identity.own_name = name.empty() ? Excerpt(wanted.command) : name;
  if (check) status = CheckOwnName(*wanted.identity, engine.identity.own_name);
  if (status.ok()) status = (*client)->SetOptions(wanted.options);
  if (!status.ok()) return status;
  engine.client = *std::move(client);
  if (!wanted.identity) NoteFirstStart(index);
  return status;
}

void Referee::NoteFirstStart(int index) {
  const EngineSettings& wanted = settings_.engines[index];
  Engine& engine = engines_[index];
  // A file that the engine has written to, such as its log, is no part of it.
  const std::vector<EngineFile> now = FilesOf(wanted);
  std::erase_if(engine.identity.files, [&](const EngineFile& before) {
    return std::ranges::count(now, before) == 0;
  });
  if (!wanted.options.empty() && !engine.client->lists_options()) {
    cli::Warn(absl::StrCat("engine ", index + 1,
                           " lists no options, so nothing shows that it heeds ",
                           Printable(absl::StrJoin(wanted.options, ", "))));
  }
}

absl::StatusOr<Record> Referee::Play(int number) {
  game_ = absl::StrCat("game ", number + 1);
  for (const Player player : {Player::kX, Player::kO}) {
    absl::Status started = EnsureRunning(settings_.EngineOf(number, player));
    if (!started.ok()) return started;
  }
  Record record{number, Game(settings_.OpeningOf(number))};
  record.forfeit = PlayOut(record);
  return Conclude(std::move(record));
}

absl::StatusOr<Record> Referee::AskForMove(int index,
                                           const Position& position) {
  game_ = absl::StrCat("position ", index + 1);
  if (absl::Status started = EnsureRunning(0); !started.ok()) return started;
  Record record{position.mover() == Player::kX ? 0 : 1, Game(position)};
  record.forfeit = BeginGame(0, position.mover(), index);
  if (!record.forfeit) record.forfeit = PlayMove(record);
  return Conclude(std::move(record));
}

absl::StatusOr<Record> Referee::Conclude(Record record) {
  if (!record.forfeit) return record;
  Engine& engine =
      engines_[settings_.EngineOf(record.number, record.forfeit->player)];
  std::vector<std::string>& evidence = record.forfeit->evidence;
  evidence = engine.last_lines.Exchange();
  engine.client.reset();  // Which brings in the rest of its stderr.
  for (std::string& line : engine.last_lines.Errors()) {
    evidence.push_back(std::move(line));
  }
  // Being stopped looks like a fault, and is not the engine's.
  if (stop_) return absl::CancelledError("interrupted");
  return record;
}

absl::Status Referee::SendSeed(int engine, int pair) {
  EngineClient& client = *engines_[engine].client;
  const auto sets_seed = [](const std::string& option) {
    return EqualsIgnoringCase(SplitOption(option).first, "Seed");
  };
  const OptionReply* seed = client.FindOption("Seed");
  if (!settings_.seed_engines || seed == nullptr ||
      std::ranges::any_of(settings_.engines[engine].options, sets_seed)) {
    return absl::OkStatus();
  }
  const absl::Status set = client.SetOption(
      "Seed", absl::StrCat(SeedOfPair(settings_.seed, pair, *seed)));
  // The user did not ask for it, so a refusal is no fault.
  return absl::IsInvalidArgument(set) ? absl::OkStatus() : set;
}

std::optional<Forfeit> Referee::BeginGame(int engine, Player player, int pair) {
  engines_[engine].clock = milliseconds(settings_.engines[engine].clock_ms);
  engines_[engine].last_lines.BeginExchange();
  absl::Status ready = SendSeed(engine, pair);
  if (ready.ok()) ready = engines_[engine].client->NewGame();
  if (ready.ok()) return std::nullopt;
  return ForfeitFor(player, ready);
}

std::optional<Forfeit> Referee::PlayOut(Record& record) {
  for (const Player player : {Player::kX, Player::kO}) {
    if (auto forfeit = BeginGame(settings_.EngineOf(record.number, player),
                                 player, settings_.PairOf(record.number))) {
      return forfeit;
    }
  }
  while (!record.game.position().finished()) {
    if (std::optional<Forfeit> forfeit = PlayMove(record)) return forfeit;
  }
  return std::nullopt;
}

std::optional<Forfeit> Referee::PlayMove(Record& record) {
  Game& game = record.game;
  const Player mover = game.position().mover();
  const int index = settings_.EngineOf(record.number, mover);
  const EngineSettings& limits = settings_.engines[index];
  EngineClient& engine = *engines_[index].client;
  Clock::duration& clock = engines_[index].clock;
  engines_[index].last_lines.BeginExchange();

  const bool timed = limits.clock_ms > 0 || limits.movetime_ms > 0;
  Clock::duration allowed = milliseconds(settings_.timeout_ms);
  if (limits.movetime_ms > 0) allowed = milliseconds(limits.movetime_ms);
  if (limits.clock_ms > 0) allowed = clock;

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
        absl::StrCat(
            "no move within ", Whole(allowed).count(), " ms and the margin of ",
            settings_.margin_ms, " ms",
            engine.has_answered()
                ? ""
                : "; it wrote nothing, so check that it flushes its output")};
  }
  if (!move.ok()) return ForfeitFor(mover, move.status());
  if (const absl::Status legal = game.Play(*move); !legal.ok()) {
    return Forfeit{mover, Fault::kIllegal, absl::StrCat(legal.message())};
  }
  clock = std::max(clock - used, Clock::duration::zero()) +
          milliseconds(limits.increment_ms);
  record.notes.push_back(Note(engine, last, used));
  return std::nullopt;
}

GoRequest Referee::RequestFor(int number, Player mover) const {
  const int own = settings_.EngineOf(number, mover);
  const EngineSettings& limits = settings_.engines[own];
  GoRequest request{.movetime = milliseconds(limits.movetime_ms),
                    .depth = limits.depth,
                    .nodes = limits.nodes};
  if (limits.clock_ms == 0) return request;
  const auto clock_of = [&](Player player) -> GoRequest::PlayerClock {
    int engine = settings_.EngineOf(number, player);
    // An opponent who has no clock is shown with the mover's.
    if (settings_.engines[engine].clock_ms == 0) engine = own;
    return {Whole(engines_[engine].clock),
            milliseconds(settings_.engines[engine].increment_ms)};
  };
  request.clocks = {clock_of(Player::kX), clock_of(Player::kO)};
  return request;
}

}  // namespace qubic::match
