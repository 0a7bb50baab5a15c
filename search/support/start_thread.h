// Starting a thread on a machine that may be short of memory.
#pragma once

#include <future>
#include <new>
#include <system_error>
#include <utility>

#include "system/system.h"

namespace qubic {

// Whoever copes with a lack of memory copes with this too.
struct NoThread : std::bad_alloc {};

inline const char* ShortageText(const std::bad_alloc& shortage) {
  return dynamic_cast<const NoThread*>(&shortage) != nullptr
             ? "cannot start a thread: out of memory, or too many threads"
             : "out of memory";
}

// The C library aborts if a new thread finds no memory beyond its stack.
inline void RequireRoomForThread() {
  constexpr size_t kUsualStackAndMore = size_t{10} << 20;
  if (!os::MapPages(kUsualStackAndMore)) throw NoThread();
}

// The future passes on what `work` throws, and waits for it when destroyed.
template <typename Work>
auto StartThread(Work work) {
  RequireRoomForThread();
  try {
    return std::async(std::launch::async, std::move(work));
  } catch (const std::system_error&) {
    throw NoThread();
  }
}

}  // namespace qubic
