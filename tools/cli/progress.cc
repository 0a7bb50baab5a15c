#include "tools/cli/progress.h"

#include <cstdio>
#include <utility>

#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/console.h"

namespace qubic::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> terminated = false;
std::atomic<int64_t> interrupted_at = 0;

// False for a second request, which ends the process.
bool NoteInterrupt(bool by_sigterm) {
  const int64_t now = std::chrono::steady_clock::now().time_since_epoch() /
                      std::chrono::milliseconds(1);
  if (by_sigterm) terminated = true;
  if (!interrupted.exchange(true)) interrupted_at = now;
  // So soon it is one request sent twice, as timeout(1) does.
  return interrupted_at == 0 || now - interrupted_at <= 200;
}

}  // namespace

const std::atomic<bool>& CatchInterrupt() {
  os::OnInterrupt(NoteInterrupt);
  return interrupted;
}

bool Interrupted() { return interrupted; }
bool Terminated() { return terminated; }

Progress::Progress(std::function<std::string()> describe) {
  if (!StderrIsTerminal()) return;
  thread_ = StartThread([this, describe = std::move(describe)] {
    constexpr std::chrono::milliseconds kInterval(200);
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, kInterval, [this] { return done_; })) {
      ShowProgress(describe());
    }
    ShowProgress("");
  });
}

Progress::~Progress() {
  if (!thread_.valid()) return;
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  wake_.notify_one();
  thread_.wait();
}

std::string ShortCount(uint64_t count) {
  if (count < 1000) return std::to_string(count);
  double scaled = static_cast<double>(count) / 1000;
  const char* unit = "kMGTPE";
  for (; scaled >= 999.95; ++unit) scaled /= 1000;
  char text[32];
  std::snprintf(text, sizeof text, "%.1f%c", scaled, *unit);
  return text;
}

}  // namespace qubic::cli
