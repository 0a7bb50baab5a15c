// A line of the protocol as a typed request.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/input_file.h"
#include "search/search_limits.h"

namespace qubic::protocol {

// The commands that take no arguments.
enum class Verb : uint8_t {
  kNothing,  // A blank line, a comment, or a command with nothing to do.
  kUci,
  kUgi,
  kIsReady,
  kNewGame,
  kDisplay,
  kBench,
  kHelp,
  kStop,
  kPonderHit,
  kQuit,
};

struct Query {
  std::string_view name;  // Of one that exists, in lower case.
};

struct SetOption {
  std::string name;
  std::string value;
};

struct SetPosition {
  enum class From : uint8_t { kStart, kNotation, kFile };

  From from = From::kStart;
  std::string text{};  // The notation or the path.
  std::vector<std::string> moves{};
  // An unquoted path and its moves together: a file's name may hold "moves".
  std::string whole_path{};
};

struct Go {
  SearchLimits limits;      // But for the two below, which need the engine.
  std::optional<int> mate;  // In the unit of the last handshake.
  std::optional<std::vector<std::string>> search_moves;
};

struct GoPerft {
  int depth = 0;
};

// A bad command. Some kinds still need their reply, or have an effect.
struct Refused {
  enum class Kind : uint8_t { kPosition, kGo, kQuery, kOther };

  Kind kind = Kind::kOther;
  std::string cause;
};

using Request =
    std::variant<Verb, Query, SetOption, SetPosition, Go, GoPerft, Refused>;

// Of its refusal, should it fail.
Refused::Kind KindOf(const Request& request);

// As UCI asks, words that mean nothing are skipped, and the rest is read.
struct ParsedLine {
  Request request;
  std::string skipped;  // Those words, with spaces between.
};

ParsedLine ParseLine(const TextLine& line);

// A whole number of any length. One that does not fit is read as the nearest.
std::optional<int64_t> ParseInteger(std::string_view text);

}  // namespace qubic::protocol
