#include "tools/cli/progress.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <functional>
#include <string>
#include <utility>

#include "tools/cli/console.h"

namespace qubic::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> terminated = false;
std::atomic<time_t> interrupted_at = 0;

void OnSignal(int signal_number) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const time_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  if (signal_number == SIGTERM) terminated = true;
  if (!interrupted.exchange(true)) {
    interrupted_at = milliseconds;
  } else if (interrupted_at != 0 && milliseconds - interrupted_at > 200) {
    // Sooner than that it is one request sent twice, as timeout(1) does.
    std::signal(signal_number, SIG_DFL);
    std::raise(signal_number);
  }
}

}  // namespace

const std::atomic<bool>& CatchInterrupt() {
  struct sigaction action {};
  action.sa_handler = OnSignal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return interrupted;
}

bool Interrupted() { return interrupted; }
bool Terminated() { return terminated; }

Progress::Progress(std::function<std::string()> describe) {
  if (!StderrIsTerminal()) return;
  thread_ = std::thread([this, describe = std::move(describe)] {
    constexpr std::chrono::milliseconds kInterval(200);
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, kInterval, [this] { return done_; })) {
      ShowProgress(describe());
    }
    ShowProgress("");
  });
}

Progress::~Progress() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  wake_.notify_one();
  thread_.join();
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
