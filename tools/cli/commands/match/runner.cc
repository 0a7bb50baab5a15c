#include "tools/cli/commands/match/runner.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "search/budget.h"
#include "search/support/start_thread.h"
#include "tools/cli/commands/match/referee.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"

namespace qubic::match {
namespace {

// Notices that the whole process has stood still, as after Ctrl-Z, in a frozen
// container or on a machine that has slept. The clocks go on meanwhile.
//
// For any number of threads, one of which must call Count at each kInterval.
// Whichever thread calls first after a pause finds it, so none can miss it.
class Pauses {
 public:
  static constexpr std::chrono::milliseconds kInterval{20};

  int Count() {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    if (now - std::exchange(last_call_, now) > 10 * kInterval) ++count_;
    return count_;
  }

 private:
  std::mutex mutex_;
  Clock::time_point last_call_ = Clock::now();
  int count_ = 0;
};

class Runner {
 public:
  Runner(Match& match, Log& log, const Hooks& hooks)
      : match_(match), log_(log), hooks_(hooks) {}

  void Run(const std::atomic<bool>& interrupt) {
    auto playing = StartThread([&] { return Guarded([&] { PlayAll(); }); });
    // A signal handler can only raise a flag, so the flag is watched.
    while (playing.wait_for(Pauses::kInterval) != std::future_status::ready) {
      if (interrupt) stop_ = true;
      pauses_.Count();
    }
    cli::OrFail(playing.get());
  }

 private:
  // A failure stops the other boards, and being stopped is none.
  absl::Status Guarded(const std::function<void()>& work) {
    const absl::Status status = cli::Catching(work);
    if (status.ok() || absl::IsCancelled(status)) return absl::OkStatus();
    stop_ = true;
    return status;
  }

  void PlayAll() {
    Settings& settings = match_.settings;
    Referee first(settings, log_, stop_);
    first.StartEngines(hooks_.begin);
    const int boards =
        std::min(settings.concurrency, settings.total_games() - match_.games());
    const auto on_another_board = [&] {
      Referee referee(settings, log_, stop_);
      return Guarded([&] { Work(referee); });
    };
    std::vector<std::future<absl::Status>> others;
    try {
      for (int board = 1; board < boards; ++board)
        others.push_back(StartThread(on_another_board));
    } catch (const NoThread& shortage) {
      cli::Warn(absl::StrCat(ShortageText(shortage), "; the concurrency is ",
                             others.size() + 1, ", not ", boards));
    }
    absl::Status status = Guarded([&] { Work(first); });
    for (std::future<absl::Status>& other : others) status.Update(other.get());
    cli::OrFail(status);
  }

  void Work(Referee& referee) {
    while (const std::optional<int> game = TakeGame()) {
      const Record record = PlayUnpaused(referee, *game);
      // The signal that stops the match may have killed the engine too.
      if (record.forfeit && cli::Interrupted()) return;
      const std::lock_guard lock(mutex_);
      // A later game could take a decided test back inside its bounds.
      if (match_.decided()) return;
      hooks_.keep(record);
      if (match_.decided()) stop_ = true;
      cli::OrFail(log_.status());
    }
  }

  std::optional<int> TakeGame() {
    const std::lock_guard lock(mutex_);
    while (match_.Has(next_game_)) ++next_game_;
    if (stop_ || next_game_ >= match_.settings.total_games())
      return std::nullopt;
    return next_game_++;
  }

  // A pause is charged to the engine that was thinking, or gives it more time.
  Record PlayUnpaused(Referee& referee, int game) {
    while (true) {
      const int pauses_before = pauses_.Count();
      Record record = referee.Play(game);
      const std::optional<Forfeit>& forfeit = record.forfeit;
      const bool stands = forfeit && forfeit->fault != Fault::kTime &&
                          forfeit->fault != Fault::kHang;
      if (stands || pauses_.Count() == pauses_before) return record;
      cli::Warn(absl::StrCat("the match stood still during game ", game + 1,
                             ", so that game is played again"));
    }
  }

  Match& match_;
  Log& log_;
  const Hooks& hooks_;
  Pauses pauses_;
  std::mutex mutex_;
  int next_game_ = 0;
  std::atomic<bool> stop_ = false;
};

}  // namespace

void PlayMissingGames(Match& match, Log& log, const Hooks& hooks) {
  if (!match.complete()) Runner(match, log, hooks).Run(cli::CatchInterrupt());
}

}  // namespace qubic::match
