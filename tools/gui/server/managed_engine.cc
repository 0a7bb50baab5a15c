#include "tools/gui/server/managed_engine.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "tools/cli/console.h"
#include "tools/cli/searching.h"

namespace qubic::gui {
namespace {

using cli::OrFail;
using std::chrono::milliseconds;

constexpr milliseconds kNewsInterval{40};
constexpr milliseconds kQueueInterval{10};
// A page drops one request as it asks the next. That one should still get the
// engine that knows the game, which is free within this time.
constexpr milliseconds kWaitForOwnEngine{200};
// How long an engine may go on after its time is up, or after `stop`.
constexpr milliseconds kOverrun{10'000};
constexpr milliseconds kStopGrace{1000};

absl::Status Explained(const std::string& lead, const absl::Status& status) {
  return {status.code(), absl::StrCat(lead, status.message())};
}

bool SetsSeed(const std::vector<std::string>& assignments) {
  return std::ranges::any_of(assignments, [](const std::string& assignment) {
    return absl::StartsWithIgnoreCase(assignment, "Seed=");
  });
}

// Sets what the page wishes for as nearly as the engine allows. Another engine
// may lack the option, or have a narrower range than ours.
absl::Status Wish(EngineClient& engine, const std::string& name,
                  std::string value) {
  const OptionReply* option = engine.FindOption(name);
  if (option == nullptr) return absl::OkStatus();
  if (int64_t number = 0; absl::SimpleAtoi(value, &number)) {
    number = std::min(number, option->most.value_or(number));
    value = absl::StrCat(std::max(number, option->least.value_or(number)));
  }
  const absl::Status set = engine.SetOption(name, value);
  return absl::IsInvalidArgument(set) ? absl::OkStatus() : set;
}

}  // namespace

absl::StatusOr<EngineTraits> ManagedEngine::Start() {
  absl::StatusOr<std::unique_ptr<EngineClient>> engine = EngineClient::Start(
      choice_.command, &stop_, kEnginePatience,
      [](EngineStream, std::string_view line) { cli::PassOnShortage(line); });
  if (!engine.ok()) {
    return Explained("the engine will not start: ", engine.status());
  }
  // The user's own options come later, and so have the last word.
  absl::Status set = Wish(**engine, "Threads", absl::StrCat(cli::CoreCount()));
  if (set.ok()) set = (*engine)->SetOptions(choice_.options);
  if (!set.ok()) return Explained("the engine ", set);
  engine_ = *std::move(engine);
  return EngineTraits{engine_->name().empty() ? "Engine" : engine_->name(),
                      engine_->HasOption("Skill Level")};
}

absl::StatusOr<EngineReport> ManagedEngine::Think(const ThinkRequest& request,
                                                  const Listener& listener) {
  const Clock::time_point asked = Clock::now();
  while (busy_.exchange(true)) {
    if (stop_ || !listener(nullptr)) return absl::CancelledError();
    if (Clock::now() - asked >= kWaitForOwnEngine && spares_.try_acquire()) {
      const absl::Cleanup release = [this] { spares_.release(); };
      return ManagedEngine(choice_, stop_).Think(request, listener);
    }
    std::this_thread::sleep_for(kQueueInterval);
  }
  const absl::Cleanup release = [this] { busy_ = false; };
  if (engine_ == nullptr) {
    if (const auto started = Start(); !started.ok()) return started.status();
  }
  try {
    return Ask(request, listener);
  } catch (const cli::Failure& failure) {
    engine_.reset();
    return Explained("the engine ", failure.error);
  }
}

EngineReport ManagedEngine::Ask(const ThinkRequest& request,
                                const Listener& listener) {
  for (const auto& [name, value] :
       request.Options(choice_.book, !SetsSeed(choice_.options))) {
    OrFail(Wish(*engine_, name, value));
  }
  OrFail(engine_->SetPosition(request.game.start(), request.game.moves()));
  OrFail(engine_->Go({.solve = request.solve,
                      .movetime = request.time,
                      .distance = request.distance}));

  const Position& position = request.game.position();
  const bool every_move = request.every_move && engine_->HasOption("MultiPV");
  EngineReport report;
  bool news = false;
  const auto on_info = [&](InfoReply info) {
    if (info.mate) info.mate = engine_->MateInMoves(*info.mate);
    if (info.at_least) {
      info.at_least = engine_->MateInMoves(*info.at_least);
      measures_ = true;
    }
    report.exact_mates = request.distance && measures_;
    report.Add(info, position, every_move);
    news = true;
  };
  const Clock::time_point deadline = Clock::now() + request.time + kOverrun;
  absl::StatusOr<std::string> move;
  while (move = engine_->AwaitMove(Clock::now() + kNewsInterval, on_info),
         absl::IsDeadlineExceeded(move.status())) {
    if (Clock::now() > deadline) break;
    if (listener(std::exchange(news, false) ? &report : nullptr)) continue;
    OrFail(engine_->Stop());
    OrFail(engine_->AwaitMove(Clock::now() + kStopGrace, on_info));
    return report;
  }
  OrFail(move.status());

  // With every move scored, the scores name the best one.
  if (every_move) return report;
  Game game = request.game;
  OrFail(Explained("made an illegal move: ", game.Play(*move)));
  report.best = game.moves().back();
  return report;
}

}  // namespace qubic::gui
