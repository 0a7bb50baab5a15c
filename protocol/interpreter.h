// Carries out requests one after another. The order they come in, and what may
// jump the queue, is the business of session.h.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/position.h"
#include "protocol/current_game.h"
#include "protocol/replies.h"
#include "protocol/request.h"
#include "protocol/settings.h"
#include "search/searcher.h"

namespace qubic::protocol {

enum class Halt : uint8_t { kNone, kStop, kQuit };

// How the request being carried out tells of its search, and learns of `stop`.
class SearchWatcher {
 public:
  virtual ~SearchWatcher() = default;
  // It may take long, and can now be stopped if at all. `has_limit`: it ends by
  // itself, pondering aside.
  virtual void SearchBegan(bool has_limit) = 0;
  // Before its last lines are written. It may come before SearchBegan.
  virtual void SearchEnded() = 0;
  virtual Halt halt() = 0;
};

class Interpreter {
 public:
  // A query that is over within `instant` is just a command in its turn, so
  // that a script may take `readyok` for the end of its replies.
  Interpreter(Writer write, SearchWatcher& watcher,
              Milliseconds instant = Milliseconds(100));

  // Returns when the reply is complete.
  void Execute(const Request& request);

  // From any thread.
  void Stop() { searcher_.Stop(); }
  void PonderHit() { searcher_.PonderHit(); }

 private:
  void Handle(Verb verb);
  void Handle(Query query);
  void Handle(const SetOption& request);
  void Handle(const SetPosition& request) { game_.Set(request); }
  void Handle(const Go& request);
  void Handle(const GoPerft& request);
  void Handle(const Refused& request) { game_.Refuse(request); }

  void EndSearch(std::string_view last_lines);
  SearchLimits LimitsFor(const Go& request, const Position& position);

  Writer write_;
  SearchWatcher& watcher_;
  Milliseconds instant_;
  Dialect dialect_ = Dialect::kUci;
  Settings settings_;
  CurrentGame game_{write_};
  Searcher searcher_;
};

}  // namespace qubic::protocol
