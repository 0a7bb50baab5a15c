// Drives an engine, ours or a stranger's, through the text protocol.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "protocol/client_process.h"
#include "protocol/client_reply.h"
#include "search/budget.h"

namespace qubic {

// How long an engine has to start, and to answer `isready`.
inline constexpr std::chrono::seconds kEnginePatience{10};

// The limits of one `go`. Zero is no limit.
struct GoRequest {
  struct PlayerClock {
    std::chrono::milliseconds left{};
    std::chrono::milliseconds increment{};
  };
  struct Clocks {
    PlayerClock x;
    PlayerClock o;
  };

  bool solve = false;
  std::optional<Clocks> clocks{};
  std::chrono::milliseconds movetime{};
  int depth = 0;
  int64_t nodes = 0;
  bool distance = false;  // With `solve`.
};

// The name and the value in "NAME=VALUE". A button has only a name.
std::pair<std::string_view, std::string_view> SplitOption(
    std::string_view option);

// An engine's standard streams.
enum class EngineStream : uint8_t { kInput, kOutput, kErrors };

// For one thread at a time. Failures have the codes of ChildProcess, and after
// one the engine is in no known state: start another.
class EngineClient {
 public:
  using InfoHandler = std::function<void(const InfoReply&)>;
  using LineListener = std::function<void(EngineStream, std::string_view)>;

  // Starts `command` and greets it with `ugi`, or failing that `uci`.
  // `listener` gets every line of every stream, up to the client's end.
  static absl::StatusOr<std::unique_ptr<EngineClient>> Start(
      const std::string& command, const std::atomic<bool>* cancel = nullptr,
      Clock::duration patience = kEnginePatience, LineListener listener = {});

  EngineClient(const EngineClient&) = delete;
  EngineClient& operator=(const EngineClient&) = delete;
  // Asks a sound engine to quit before it is killed.
  ~EngineClient();

  // From `id name`; empty if the engine gave none.
  const std::string& name() const { return name_; }
  bool lists_options() const { return !options_.empty(); }
  // Null unless the engine lists it.
  const OptionReply* FindOption(std::string_view name) const;
  bool HasOption(std::string_view name) const {
    return FindOption(name) != nullptr;
  }
  // How many of its own moves the mover needs for an info line's `mate`. That
  // is `mate` itself, as in UCI. Plies after `ugi` are our own convention, so
  // they are assumed only of our engine, and of one that says our `atleast`.
  int MateInMoves(int mate) const;

  // kInvalidArgument if the engine lists other options only, lists this one
  // with a type or a range that excludes the value, or objects.
  absl::Status SetOption(std::string_view name, std::string_view value);
  // Each is "NAME=VALUE", or "NAME" for a button.
  absl::Status SetOptions(const std::vector<std::string>& assignments);
  absl::Status NewGame();
  absl::Status SetPosition(const Position& start, std::span<const Cell> moves);

  absl::Status Go(const GoRequest& request);
  absl::Status Stop();
  // Reads up to `bestmove`, and returns its move unjudged. After
  // kDeadlineExceeded the search is still running, and this may be called
  // again.
  absl::StatusOr<std::string> AwaitMove(Clock::time_point deadline,
                                        const InfoHandler& on_info);

  // Whether the engine has written a line since the last command.
  bool has_answered() const { return answer_bytes_ > 0; }

 private:
  EngineClient(std::unique_ptr<ChildProcess> process, Clock::duration patience,
               LineListener listener);

  absl::Status Send(std::string_view command);
  absl::StatusOr<std::string> Read(Clock::time_point deadline);
  // True for the line that ends a greeting.
  bool NoteGreeting(std::string_view line);
  absl::Status AwaitGreeting(Clock::time_point deadline);
  absl::Status Greet();
  absl::Status ExplainSilence();
  std::string WithinPatience() const;
  // Sends `command`, and waits until the engine has dealt with it.
  absl::Status Complete(std::string_view command);

  std::unique_ptr<ChildProcess> process_;
  Clock::duration patience_;
  LineListener listener_;
  std::string name_;
  std::vector<OptionReply> options_;
  bool speaks_ugi_ = false;
  bool has_our_conventions_ = false;
  bool idle_ = false;
  std::string complaint_;  // The engine's error about the last command.
  Clock::time_point asked_at_;
  size_t answer_bytes_ = 0;
};

}  // namespace qubic
