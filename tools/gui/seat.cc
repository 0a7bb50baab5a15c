#include "tools/gui/seat.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tools/cli/searching.h"

namespace qubic::gui {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kNewsInterval{40};
constexpr milliseconds kQueueInterval{10};
// A page drops one question as it asks the next. That one should still get the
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

}  // namespace

absl::StatusOr<EngineTraits> Seat::Introduce() {
  if (absl::Status started = Start(); !started.ok()) return started;
  return EngineTraits{engine_->name().empty() ? "Engine" : engine_->name(),
                      engine_->HasOption("Skill Level")};
}

absl::Status Seat::Start() {
  absl::StatusOr<std::unique_ptr<EngineClient>> engine =
      EngineClient::Start(choice_.command, &stop_);
  if (!engine.ok()) {
    return Explained("the engine will not start: ", engine.status());
  }
  absl::Status set;
  // The user's own options come later, and so have the last word.
  if ((*engine)->HasOption("Threads")) {
    set = (*engine)->SetOption("Threads", absl::StrCat(cli::CoreCount()));
  }
  if (set.ok() || absl::IsInvalidArgument(set))
    set = (*engine)->SetOptions(choice_.options);
  if (!set.ok()) return Explained("the engine ", set);
  engine_ = *std::move(engine);
  return absl::OkStatus();
}

absl::Status Seat::Think(const ThinkRequest& question,
                         const Listener& listener) {
  const Clock::time_point asked = Clock::now();
  while (taken_.exchange(true)) {
    if (stop_ || !listener(nullptr)) return absl::OkStatus();
    if (Clock::now() - asked >= kWaitForOwnEngine && spares_.try_acquire()) {
      const absl::Cleanup release = [this] { spares_.release(); };
      return Seat(choice_, stop_).Think(question, listener);
    }
    std::this_thread::sleep_for(kQueueInterval);
  }
  const absl::Cleanup release = [this] { taken_ = false; };
  if (engine_ == nullptr) {
    if (absl::Status started = Start(); !started.ok()) return started;
  }
  absl::Status status = Ask(question);
  if (status.ok()) status = Follow(question, listener);
  if (status.ok()) return status;
  engine_.reset();
  return Explained("the engine ", status);
}

absl::Status Seat::Ask(const ThinkRequest& question) {
  for (const auto& [name, value] :
       question.Options(choice_.book, !SetsSeed(choice_.options))) {
    if (!engine_->HasOption(name)) continue;
    absl::Status set = engine_->SetOption(name, value);
    // A stranger's range may be narrower than ours; it can still be asked.
    if (!set.ok() && !absl::IsInvalidArgument(set)) return set;
  }
  absl::Status status =
      engine_->SetPosition(question.game.start(), question.game.moves());
  if (!status.ok()) return status;
  return engine_->Go({.solve = question.task == ThinkMode::kSolve,
                      .movetime = question.time,
                      .distance = question.distance});
}

absl::Status Seat::Follow(const ThinkRequest& question,
                          const Listener& listener) {
  const Position& position = question.game.position();
  const bool every_move = question.every_move && engine_->HasOption("MultiPV");
  Thought thought;
  bool news = false;
  const auto on_info = [&](InfoReply info) {
    if (info.mate) info.mate = engine_->MateInMoves(*info.mate);
    if (info.at_least) {
      info.at_least = engine_->MateInMoves(*info.at_least);
      measures_ = true;
    }
    thought.exact_mates = question.distance && measures_;
    thought.Add(info, position, every_move);
    news = true;
  };
  const Clock::time_point deadline = Clock::now() + question.time + kOverrun;
  absl::StatusOr<std::string> move;
  while (move = engine_->AwaitMove(Clock::now() + kNewsInterval, on_info),
         absl::IsDeadlineExceeded(move.status())) {
    if (Clock::now() > deadline) return move.status();
    if (listener(std::exchange(news, false) ? &thought : nullptr)) continue;
    if (absl::Status sent = engine_->Stop(); !sent.ok()) return sent;
    return engine_->AwaitMove(Clock::now() + kStopGrace, on_info).status();
  }
  if (!move.ok()) return move.status();

  Game game = question.game;
  const absl::Status legal = game.Play(*move);
  // Release 1.0 refuses `distance` with `bestmove (none)`, and is none the
  // worse.
  const bool may_refuse = question.distance && !measures_;
  if (!legal.ok() && !may_refuse) {
    return Explained("made an illegal move: ", legal);
  }
  if (legal.ok() && !every_move) thought.best = game.moves().back();
  thought.done = true;
  listener(&thought);
  return absl::OkStatus();
}

}  // namespace qubic::gui
