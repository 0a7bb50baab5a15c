// What a match is: who plays, under which limits, and from which openings.
#ifndef QUBIC_TOOLS_COMMANDS_MATCH_SETTINGS_H_
#define QUBIC_TOOLS_COMMANDS_MATCH_SETTINGS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/position.h"
#include "engine/text.h"
#include "tools/commands/match/statistics.h"

namespace qubic::match {

inline constexpr int kMostGames = 10'000'000;
inline constexpr int kMostConcurrency = 256;
inline constexpr int kLongestMs = 2'000'000'000;

struct EngineSettings {
  std::string command;
  std::string name;                  // Empty until the engine has been asked.
  std::vector<std::string> options;  // "NAME=VALUE", or "NAME" for a button.

  // Zero is no limit.
  int movetime_ms = 0;
  int clock_ms = 0;
  int increment_ms = 0;
  int depth = 0;
  int64_t nodes = 0;

  // For a terminal or a game file.
  std::string ShownName() const { return Printable(name); }
};

// Games are numbered from 0. Games 2k and 2k + 1 are a pair: they share an
// opening, and the first engine plays X in the even one.
struct Settings {
  std::array<EngineSettings, 2> engines;
  int games = 0;
  int concurrency = 1;
  int margin_ms = 0;
  int timeout_ms = 0;  // For a move that has no time limit.
  uint64_t seed = 0;
  std::optional<Sprt> sprt;
  std::vector<Position> openings;  // In the order of play; reused if too few.

  const Position& OpeningOf(int game) const {
    return openings[game / 2 % openings.size()];
  }
};

// 0 for the first engine, 1 for the second.
constexpr int EngineOf(int game, Player player) {
  return (game + (player == Player::kX ? 0 : 1)) % 2;
}

// What is wrong with these settings, if anything.
absl::Status Check(const Settings& settings);

// The same order for the same seed, on every platform.
void Shuffle(std::vector<Position>& openings, uint64_t seed);

}  // namespace qubic::match

#endif  // QUBIC_TOOLS_COMMANDS_MATCH_SETTINGS_H_
