// The last lines to and from an engine, which explain its forfeit.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/client_engine.h"

namespace qubic::match {

// Its size is bounded, whatever the engine writes.
class LastLines {
 public:
  // An exchange is all that is said to begin a game, or to get one move.
  void BeginExchange();
  void Add(EngineStream stream, std::string_view line);

  // Each has a heading, and then indented lines that are safe on a terminal.
  std::vector<std::string> Exchange() const;
  std::vector<std::string> Errors() const;  // Empty if there was no stderr.
  size_t error_count() const { return errors_.size(); }

 private:
  std::deque<std::string> exchange_;
  size_t left_out_ = 0;  // From the middle of the exchange.
  std::deque<std::string> errors_;
};

}  // namespace qubic::match
