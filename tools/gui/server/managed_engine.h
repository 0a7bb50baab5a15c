// An engine process at the page's service, started again whenever it has died.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <semaphore>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "protocol/client_engine.h"
#include "tools/gui/server/engine_report.h"

namespace qubic::gui {

struct EngineChoice {
  std::string command;
  std::vector<std::string> options;
  bool book = true;
  // Whether it is known to take `go solve distance`. Another engine may skip
  // the last word, and give its usual bounds as if they were exact.
  bool measures = false;
};

class ManagedEngine {
 public:
  // Called many times a second, with news or with null. False means that
  // nobody is listening any more.
  using Listener = std::function<bool(const EngineReport*)>;

  ManagedEngine(EngineChoice choice, const std::atomic<bool>& stop)
      : choice_(std::move(choice)), stop_(stop) {}

  // Starts the engine, before any call of Think.
  absl::StatusOr<EngineTraits> Introduce();

  // From any thread. While the engine is busy, a request gets a spare one that
  // quits afterwards; with none left, it waits. The last report is `done`.
  absl::Status Think(const ThinkRequest& request, const Listener& listener);

 private:
  static constexpr int kMostSpares = 3;

  absl::Status Start();
  absl::Status Ask(const ThinkRequest& request);
  absl::Status Follow(const ThinkRequest& request, const Listener& listener);

  const EngineChoice choice_;
  bool measures_ = choice_.measures;  // Or it has since said `atleast`.
  const std::atomic<bool>& stop_;
  std::atomic<bool> busy_ = false;
  std::counting_semaphore<kMostSpares> spares_{kMostSpares};
  std::unique_ptr<EngineClient> engine_;
};

}  // namespace qubic::gui
