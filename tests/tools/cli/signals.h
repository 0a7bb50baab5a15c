// For tests that send a program a signal.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <string>
#include <thread>

#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"

namespace qubic::test {

// Returns once the process has a handler for the signal, or has ended.
inline void WaitUntilCatches(int64_t pid, int signal_number) {
  RequireLinux("/proc");
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    const std::string text =
        Contents("/proc/" + std::to_string(pid) + "/status");
    const uint64_t caught =
        std::stoull(text.substr(text.find("SigCgt:") + 7), nullptr, 16);
    if ((caught >> (signal_number - 1) & 1) != 0 ||
        text.find("(zombie)") != std::string::npos) {
      return;
    }
  }
}

inline void WaitUntilCatches(const Process& process, int signal_number) {
  WaitUntilCatches(process.pid(), signal_number);
}

}  // namespace qubic::test
