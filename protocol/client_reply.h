// Reading the lines that an engine writes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "search/value.h"

namespace qubic {

// One `info` line about a search. Moves are as the engine spelt them, not yet
// judged, and scores are the mover's.
struct InfoReply {
  int multipv = 1;
  std::optional<int> depth;
  std::optional<int64_t> nodes;
  std::optional<int> centipawns;
  std::optional<int> mate;  // For its unit, see EngineClient::MateInMoves.
  bool bound = false;       // The score is only an upper or lower bound.
  std::optional<Value> proven;
  std::vector<std::string> pv;
  bool upper_bound = false;       // Which of the two.
  std::optional<int> at_least{};  // The least length, in the unit of `mate`.
};

// Nothing for any other line, `info string` included. Unknown or malformed
// fields are skipped.
std::optional<InfoReply> ParseInfoReply(std::string_view line);

// The move of a `bestmove` line, such as "113" or "1 1 3". It is empty if the
// line has none.
std::optional<std::string> ParseBestMoveReply(std::string_view line);

// What follows the words of `prefix`, if the line starts with them.
std::optional<std::string> TextAfter(std::string_view prefix,
                                     std::string_view line);

// An `option name N type T ...` line.
struct OptionReply {
  std::string name;
  std::string type;
  std::optional<int64_t> least{};
  std::optional<int64_t> most{};
  std::vector<std::string> choices{};

  // `value` as the engine would spell it. The error's message says what the
  // option takes, such as "true or false".
  absl::StatusOr<std::string> Spelling(std::string_view value) const;
};
std::optional<OptionReply> ParseOptionReply(std::string_view line);

// An engine's own words, made short and safe for a terminal.
std::string Excerpt(std::string_view text);

}  // namespace qubic
