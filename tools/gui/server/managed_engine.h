// An engine process at the page's service, started again whenever it has died.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <semaphore>
#include <string>
#include <utility>
#include <vector>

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

  // Starts the engine. Not while Think is running, which does so if need be.
  absl::StatusOr<EngineTraits> Start();

  // From any thread. While the engine is busy, a request gets a spare one that
  // quits afterwards; with none left, it waits. Returns the last report.
  absl::StatusOr<EngineReport> Think(const ThinkRequest& request,
                                     const Listener& listener);

 private:
  static constexpr int kMostSpares = 3;

  // Throws a cli::Failure if the engine fails.
  EngineReport Ask(const ThinkRequest& request, const Listener& listener);

  const EngineChoice choice_;
  bool measures_ = choice_.measures;  // Or it has since said `atleast`.
  const std::atomic<bool>& stop_;
  std::atomic<bool> busy_ = false;
  std::counting_semaphore<kMostSpares> spares_{kMostSpares};
  std::unique_ptr<EngineClient> engine_;
};

}  // namespace qubic::gui
