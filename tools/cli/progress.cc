#include "tools/cli/progress.h"

#include <cstdint>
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
  const int64_t now =
      Clock::now().time_since_epoch() / std::chrono::milliseconds(1);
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
  try {
    thread_ =
        StartThread([end = end_.get_future(), describe = std::move(describe)] {
          constexpr std::chrono::milliseconds kInterval(200);
          while (end.wait_for(kInterval) == std::future_status::timeout)
            ShowProgress(describe());
          ShowProgress("");
        });
  } catch (const NoThread&) {
    Warn("short of memory or threads, so no progress is shown");
  }
}

}  // namespace qubic::cli
