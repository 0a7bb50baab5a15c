// The cases of the two exercises, constructed to cover the rules. The same seed
// gives the same cases on every platform.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/position.h"

namespace qubic::mark {

// A case that differs in one respect from an earlier, plain one.
struct Variation {
  size_t plain;
  std::string mistake;  // Of a program that answers only the plain one rightly.
  Bitboard later = 0;   // The cells that are played after a bad move.
};

struct Case {
  std::string topic;
  std::string query;  // Empty for a game.
  Position position;  // The board, or the end of the game.
  std::string text;   // Of its file.
  std::optional<Variation> variation = {};

  bool is_game() const { return query.empty(); }
  bool is_illegal() const { return topic == "illegal"; }
};

// "007.txt", which tells a program nothing about the answer.
inline std::string FileName(size_t index) {
  return absl::StrFormat("%03d.txt", index + 1);
}

// The variations come last, so that a program which hangs on bad input loses no
// other marks.
std::vector<Case> QueryCases(uint64_t seed);
std::vector<Case> ReplayCases(uint64_t seed);

}  // namespace qubic::mark
