#include "tools/cli/commands/match/runner.h"

#include <algorithm>
#include <filesystem>
#include <future>
#include <new>
#include <vector>

#include "absl/strings/str_cat.h"
#include "search/support/start_thread.h"
#include "tools/cli/commands/match/names.h"

namespace qubic::match {
namespace {

// As an exception, it would take the standing with it.
absl::Status CatchingOutOfMemory(const std::function<absl::Status()>& play) {
  try {
    return play();
  } catch (const std::bad_alloc& shortage) {
    return absl::ResourceExhaustedError(ShortageText(shortage));
  }
}

}  // namespace

absl::Status Runner::Run(const std::atomic<bool>& interrupt) {
  if (complete()) return absl::OkStatus();
  return CatchingOutOfMemory([&] { return Watch(interrupt); });
}

absl::Status Runner::Watch(const std::atomic<bool>& interrupt) {
  auto match = StartThread([&] { return PlayAll(interrupt); });
  // A signal handler can only raise a flag, so the flag is watched.
  while (match.wait_for(Pauses::kInterval) != std::future_status::ready) {
    if (interrupt) stop_ = true;
    pauses_.Count();
  }
  const absl::Status status = match.get();
  return absl::IsCancelled(status) ? absl::OkStatus() : status;
}

absl::Status Runner::PlayAll(const std::atomic<bool>& interrupt) {
  Referee first(settings_, log_, stop_);
  if (absl::Status begun = Begin(first); !begun.ok()) return begun;

  const auto work = [&](Referee& referee) {
    const absl::Status status =
        CatchingOutOfMemory([&] { return Work(referee, interrupt); });
    if (status.ok() || absl::IsCancelled(status)) return absl::OkStatus();
    stop_ = true;
    return status;
  };
  const int boards = std::min(settings_.concurrency,
                              settings_.total_games() - scoreboard_.games());
  std::vector<std::future<absl::Status>> others;
  try {
    for (int board = 1; board < boards; ++board) {
      others.push_back(StartThread([&] {
        Referee referee(settings_, log_, stop_);
        return work(referee);
      }));
    }
  } catch (const NoThread& shortage) {
    const std::lock_guard lock(mutex_);
    hooks_.warn(absl::StrCat(ShortageText(shortage), "; the concurrency is ",
                             others.size() + 1, ", not ", boards));
  }
  absl::Status status = work(first);
  for (std::future<absl::Status>& other : others) status.Update(other.get());
  return status;
}

absl::Status Runner::Begin(Referee& referee) {
  log_.AwaitNames();
  absl::Status status = referee.StartEngines();
  if (status.ok()) {
    for (int i = 0; i < settings_.engine_count(); ++i)
      settings_.engines[i].identity = referee.IdentityOf(i);
    settings_.directory = std::filesystem::current_path().string();
    NameEngines(settings_.engines);
    status = hooks_.begin(settings_);
  }
  log_.SetNames(settings_.engines);
  status.Update(log_.status());
  return status;
}

// A pause is charged to the engine that was thinking, or gives it more time.
absl::StatusOr<Record> Runner::PlayUnpaused(Referee& referee, int game) {
  while (true) {
    const int pauses_before = pauses_.Count();
    absl::StatusOr<Record> record = referee.Play(game);
    if (!record.ok() || pauses_.Count() == pauses_before) return record;
    const std::optional<Forfeit>& forfeit = record->forfeit;
    if (forfeit && forfeit->fault != Fault::kTime &&
        forfeit->fault != Fault::kHang)
      return record;
    const std::lock_guard lock(mutex_);
    hooks_.warn(absl::StrCat("the match stood still during game ", game + 1,
                             ", so that game is played again"));
  }
}

absl::Status Runner::Work(Referee& referee,
                          const std::atomic<bool>& interrupt) {
  while (const std::optional<int> game = TakeGame()) {
    const absl::StatusOr<Record> record = PlayUnpaused(referee, *game);
    if (!record.ok()) return record.status();
    // The signal that stops the match may have killed the engine too.
    if (record->forfeit && interrupt) break;
    const std::lock_guard lock(mutex_);
    // A later game could take a decided test back inside its bounds.
    if (scoreboard_.Decides(settings_)) break;
    if (absl::Status kept = hooks_.keep(*record); !kept.ok()) return kept;
    scoreboard_.Add(*record);
    hooks_.counted(*record, scoreboard_);
    if (scoreboard_.Decides(settings_)) stop_ = true;
    if (absl::Status logged = log_.status(); !logged.ok()) return logged;
  }
  return absl::OkStatus();
}

std::optional<int> Runner::TakeGame() {
  const std::lock_guard lock(mutex_);
  while (scoreboard_.Has(next_game_)) ++next_game_;
  if (stop_ || next_game_ >= settings_.total_games()) return std::nullopt;
  return next_game_++;
}

}  // namespace qubic::match
