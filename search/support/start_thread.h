// Starting a thread on a machine that may be short of memory.
#pragma once

#include <atomic>
#include <future>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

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

// How often work has gone on with fewer threads than it wanted.
inline std::atomic<uint64_t> refused_threads = 0;

// The address space that a thread and its heap may take, and as much again, so
// that a thread which is only a help leaves room for the work itself.
inline constexpr size_t kAmpleForThread = size_t{160} << 20;

// Adds a thread for `work`, if the machine can spare one.
template <typename Work>
bool AddSpareThread(std::vector<std::future<void>>& threads, Work work) {
  try {
    // Held until the thread runs, or the next would count on the same room.
    os::Pages room = os::MapPages(kAmpleForThread);
    if (!room) throw NoThread();
    // A thread that could not be stored would be waited for in vain.
    threads.reserve(threads.size() + 1);
    threads.push_back(StartThread([room = std::move(room), work]() mutable {
      room.reset();
      work();
    }));
    return true;
  } catch (const std::bad_alloc&) {
    ++refused_threads;
    return false;
  }
}

}  // namespace qubic
