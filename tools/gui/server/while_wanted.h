// A search that ends early once nobody waits for its answer.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <string>

#include "search/support/start_thread.h"
#include "tools/gui/server/api.h"

namespace qubic::gui {

// Runs `search` on a thread of its own, and asks `wanted` many times a second.
inline std::string SearchWhileWanted(const Search& search,
                                     const std::function<bool()>& wanted) {
  constexpr std::chrono::milliseconds kInterval{50};
  std::atomic<bool> stop = false;
  std::future<std::string> answer = StartThread([&] { return search(stop); });
  while (!stop && answer.wait_for(kInterval) != std::future_status::ready) {
    stop = !wanted();
  }
  return answer.get();
}

}  // namespace qubic::gui
