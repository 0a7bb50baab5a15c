#include "tools/cli/commands/match/referee.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <filesystem>
#include <limits>
#include <memory>
#include <random>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/words.h"
#include "search/budget.h"
#include "tools/cli/commands/match/identity.h"
#include "tools/cli/console.h"
#include "tools/cli/searching.h"

namespace qubic::match {

// The last lines to and from an engine, which explain its forfeit. Its size is
// bounded, whatever the engine writes.
class LastLines {
 public:
  // An exchange is all that is said to begin a game, or to get one move.
  void BeginExchange() {
    exchange_.clear();
    left_out_ = 0;
  }

  void Add(EngineStream stream, std::string_view line) {
    if (Trimmed(line).empty()) return;
    (stream == EngineStream::kErrors ? errors_ : exchange_)
        .push_back(absl::StrCat(
            "\n  ", MarkedLine(stream, line.substr(0, kLongestLine)),
            line.size() > kLongestLine ? "..." : ""));
    if (errors_.size() > kErrorLines) errors_.pop_front();
    if (exchange_.size() > kExchangeLines) {
      exchange_.erase(exchange_.begin() + kExchangeHead);
      ++left_out_;
    }
  }

  // These are in the form of Forfeit::evidence, and safe on a terminal.
  std::string Exchange() const {
    std::deque<std::string> lines = exchange_;
    if (left_out_ > 0)
      absl::StrAppend(&lines[kExchangeHead - 1], "\n  (", left_out_, " more)");
    return "\nThe last exchange with the engine:" + absl::StrJoin(lines, "");
  }

  // Empty unless there is more than the lines that are `quoted` elsewhere.
  std::string Errors(size_t quoted = 0) const {
    if (errors_.size() <= quoted) return "";
    return "\nThe last lines of its stderr:" + absl::StrJoin(errors_, "");
  }

 private:
  static constexpr size_t kLongestLine = 500;  // Any `position` command fits.
  static constexpr size_t kErrorLines = 40;
  static constexpr size_t kExchangeLines = 16;
  // Those of them that are its first, and so include the commands.
  static constexpr int kExchangeHead = 6;

  std::deque<std::string> exchange_;
  size_t left_out_ = 0;  // From the middle of the exchange.
  std::deque<std::string> errors_;
};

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

void OrForfeit(const absl::Status& failure, Player player) {
  if (failure.ok()) return;
  Fault fault = Fault::kCrash;
  if (absl::IsDeadlineExceeded(failure)) fault = Fault::kHang;
  if (absl::IsResourceExhausted(failure)) fault = Fault::kFlood;
  throw Forfeit{player, fault, CauseOf(failure)};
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

absl::Status SendSeed(EngineClient& client, const EngineSettings& engine,
                      uint64_t match_seed, int pair) {
  const auto sets_seed = [](const std::string& option) {
    return EqualsIgnoringCase(SplitOption(option).first, "Seed");
  };
  const OptionReply* seed = client.FindOption("Seed");
  if (seed == nullptr || std::ranges::any_of(engine.options, sets_seed))
    return absl::OkStatus();
  const absl::Status set = client.SetOption(
      "Seed", absl::StrCat(SeedOfPair(match_seed, pair, *seed)));
  // The user did not ask for it, so a refusal is no fault.
  return absl::IsInvalidArgument(set) ? absl::OkStatus() : set;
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

struct Referee::Engine {
  EngineSettings& settings;
  LastLines last_lines{};  // Before `client`, which adds to it as it ends.
  std::unique_ptr<EngineClient> client{};
  Clock::duration clock{};
  // Further boards start just after the first, which has checked the engines.
  bool may_have_changed = false;
};

Referee::Referee(Settings& settings, Log& log, const std::atomic<bool>& stop)
    : settings_(settings), log_(log), stop_(stop) {
  for (EngineSettings& engine : settings.engines) engines_.push_back({engine});
}

Referee::~Referee() {
  game_ = "end";
  for (Engine& engine : engines_) engine.client.reset();
}

void Referee::StartEngines(const std::function<void()>& begin) {
  const absl::Status status = cli::Catching([&] {
    for (int index = 0; index < settings_.engine_count(); ++index) {
      engines_[index].may_have_changed = true;
      Running(index);
    }
    settings_.directory = std::filesystem::current_path().string();
    NameEngines(settings_.engines);
    begin();
  });
  log_.SetNames(settings_.engines);
  cli::OrFail(status);
  cli::OrFail(log_.status());
}

Referee::Engine* Referee::Running(int index) {
  Engine& engine = engines_[index];
  if (engine.client != nullptr) return &engine;
  const absl::Status status = cli::Catching([&] { Start(index); });
  if (status.ok()) return &engine;
  const bool starts =
      absl::IsInvalidArgument(status) || absl::IsFailedPrecondition(status);
  // The cause of a crash already quotes one line.
  const std::string message = absl::StrCat(
      "engine ", index + 1, " (", Excerpt(engine.settings.command), ") ",
      starts ? "" : "will not start: ", CauseOf(status),
      engine.last_lines.Errors(absl::IsUnavailable(status) ? 1 : 0));
  throw cli::Failure{{status.code(), message}};
}

void Referee::Start(int index) {
  Engine& engine = engines_[index];
  const EngineSettings& wanted = engine.settings;
  Identity& identity = engine.settings.identity;
  engine.last_lines = {};
  const bool is_new = identity.own_name.empty();
  const bool check = std::exchange(engine.may_have_changed, true) && !is_new;
  if (check) CheckFiles(identity);
  if (is_new) identity.files = FilesOf(wanted);

  std::unique_ptr<EngineClient> client = cli::OrFail(EngineClient::Start(
      wanted.command, &stop_, milliseconds(wanted.start_timeout_ms),
      [this, index](EngineStream stream, std::string_view line) {
        engines_[index].last_lines.Add(stream, line);
        cli::PassOnShortage(line);
        log_.Add(game_, index, stream, line);
      }));
  const std::string own_name =
      client->name().empty() ? Excerpt(wanted.command) : client->name();
  if (check) CheckOwnName(identity, own_name);
  cli::OrFail(client->SetOptions(wanted.options));
  engine.client = std::move(client);
  if (!is_new) return;

  identity.own_name = own_name;
  // A file that the engine has written to, such as its log, is no part of it.
  const std::vector<EngineFile> now = FilesOf(wanted);
  std::erase_if(identity.files, [&](const EngineFile& before) {
    return std::ranges::count(now, before) == 0;
  });
  if (!wanted.options.empty() && !engine.client->lists_options()) {
    cli::Warn(absl::StrCat("engine ", index + 1,
                           " lists no options, so nothing shows that it heeds ",
                           Printable(absl::StrJoin(wanted.options, ", "))));
  }
}

Record Referee::Play(int number) {
  game_ = absl::StrCat("game ", number + 1);
  x_ = Running(settings_.EngineOf(number, Player::kX));
  o_ = Running(settings_.EngineOf(number, Player::kO));
  Record record{number, Game(settings_.OpeningOf(number))};
  try {
    BeginGame(Player::kX, settings_.PairOf(number));
    BeginGame(Player::kO, settings_.PairOf(number));
    while (!record.game.position().finished()) PlayMove(record);
  } catch (const Forfeit& forfeit) {
    record.forfeit = WithEvidence(forfeit);
  }
  return record;
}

Record Referee::AskForMove(int index, const Position& position) {
  game_ = absl::StrCat("position ", index + 1);
  x_ = o_ = Running(0);
  Record record{index, Game(position)};
  try {
    BeginGame(position.mover(), index);
    PlayMove(record);
  } catch (const Forfeit& forfeit) {
    record.forfeit = WithEvidence(forfeit);
  }
  return record;
}

Forfeit Referee::WithEvidence(Forfeit forfeit) {
  Engine& engine = EngineOf(forfeit.player);
  forfeit.evidence = engine.last_lines.Exchange();
  engine.client.reset();  // Which brings in the rest of its stderr.
  forfeit.evidence += engine.last_lines.Errors();
  // Being stopped looks like a fault, and is not the engine's.
  if (stop_) throw cli::Failure{absl::CancelledError("interrupted")};
  return forfeit;
}

void Referee::BeginGame(Player player, int pair) {
  Engine& engine = EngineOf(player);
  engine.clock = milliseconds(engine.settings.clock_ms);
  engine.last_lines.BeginExchange();
  if (settings_.seed_engines) {
    OrForfeit(SendSeed(*engine.client, engine.settings, settings_.seed, pair),
              player);
  }
  OrForfeit(engine.client->NewGame(), player);
}

void Referee::PlayMove(Record& record) {
  Game& game = record.game;
  const Player mover = game.position().mover();
  Engine& engine = EngineOf(mover);
  const EngineSettings& limits = engine.settings;
  EngineClient& client = *engine.client;
  engine.last_lines.BeginExchange();

  Clock::duration allowed = milliseconds(settings_.timeout_ms);
  if (limits.movetime_ms > 0) allowed = milliseconds(limits.movetime_ms);
  if (limits.clock_ms > 0) allowed = engine.clock;

  OrForfeit(client.SetPosition(game.start(), game.moves()), mover);
  const Clock::time_point start = Clock::now();
  OrForfeit(client.Go(RequestFor(engine)), mover);
  InfoReply last;
  const absl::StatusOr<std::string> move = client.AwaitMove(
      start + allowed + milliseconds(settings_.margin_ms),
      [&last](const InfoReply& info) {
        if (info.multipv == 1 && (info.centipawns || info.mate)) last = info;
      });
  const Clock::duration used = Clock::now() - start;

  if (absl::IsDeadlineExceeded(move.status())) {
    throw Forfeit{
        mover, limits.has_time() ? Fault::kTime : Fault::kHang,
        absl::StrCat(
            "no move within ", Whole(allowed).count(), " ms and the margin of ",
            settings_.margin_ms, " ms",
            client.has_answered()
                ? ""
                : "; it wrote nothing, so check that it flushes its output")};
  }
  OrForfeit(move.status(), mover);
  if (const absl::Status legal = game.Play(*move); !legal.ok())
    throw Forfeit{mover, Fault::kIllegal, std::string(legal.message())};
  engine.clock = std::max(engine.clock - used, Clock::duration::zero()) +
                 milliseconds(limits.increment_ms);
  record.notes.push_back(Note(client, last, used));
}

GoRequest Referee::RequestFor(const Engine& mover) const {
  GoRequest request{.movetime = milliseconds(mover.settings.movetime_ms),
                    .depth = mover.settings.depth,
                    .nodes = mover.settings.nodes};
  const auto clock_of = [&](const Engine& engine) -> GoRequest::PlayerClock {
    // An opponent who has no clock is shown with the mover's.
    const Engine& shown = engine.settings.clock_ms > 0 ? engine : mover;
    return {Whole(shown.clock), milliseconds(shown.settings.increment_ms)};
  };
  if (mover.settings.clock_ms > 0)
    request.clocks = {clock_of(*x_), clock_of(*o_)};
  return request;
}

}  // namespace qubic::match
