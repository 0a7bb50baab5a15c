// What a match is: who plays, under which limits, and from which openings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/characters.h"
#include "engine/position.h"
#include "tools/cli/commands/match/statistics.h"

namespace qubic::match {

inline constexpr int kMostGames = 10'000'000;
inline constexpr int kMostEngines = 100;
inline constexpr int kMostConcurrency = 256;
inline constexpr int kLongestMs = 2'000'000'000;
inline constexpr int kUsualStartTimeoutMs = 10'000;

struct EngineFile {
  std::string name;  // As the engine's command or option has it.
  std::string checksum;

  bool operator==(const EngineFile&) const = default;
};

// What the engine was when the match began; see identity.h.
struct Identity {
  std::string own_name;  // Empty until it has been started.
  std::vector<EngineFile> files;
};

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

  int start_timeout_ms = kUsualStartTimeoutMs;  // Also for `isready`.
  Identity identity{};

  bool has_time() const { return movetime_ms > 0 || clock_ms > 0; }
  bool has_limit() const { return has_time() || depth > 0 || nodes > 0; }
  // For a terminal or a game file.
  std::string ShownName() const { return Printable(name); }
};

// Two engines that meet, by their places in Settings::engines. Their games are
// counted from 0. Games 2k and 2k + 1 are a pair: they share an opening, and
// the first of the two engines plays X in the even one.
using Pairing = std::array<int, 2>;

// Every engine meets every other: 0-1, 0-2, 1-2, 0-3 and so on.
constexpr int PairingCount(int engines) { return engines * (engines - 1) / 2; }
constexpr Pairing PairingAt(int index) {
  int second = 1;
  while (PairingCount(second + 1) <= index) ++second;
  return {index - PairingCount(second), second};
}

// A game's `number` counts from 0 through the whole match: each pairing's first
// game, then each one's second. So a longer match begins as a shorter one does.
struct Settings {
  std::vector<EngineSettings> engines;
  std::string directory;  // In which they start; empty until they have.
  int games = 0;          // Of each pairing.
  int concurrency = 1;
  int margin_ms = 0;
  int timeout_ms = 0;  // For a move that has no time limit.
  uint64_t seed = 1;
  bool seed_engines = true;  // Not in a match of release 1.0 or 1.1.
  std::optional<Sprt> sprt;
  std::vector<Position> openings;  // In the order of play; reused if too few.

  int engine_count() const { return static_cast<int>(engines.size()); }
  bool round_robin() const { return engines.size() > 2; }
  int pairings() const { return PairingCount(engine_count()); }
  int total_games() const { return games * pairings(); }

  // Which of its pairing's pairs a game belongs to.
  int PairOf(int number) const { return number / pairings() / 2; }
  const Position& OpeningOf(int number) const {
    return openings[PairOf(number) % openings.size()];
  }
  int EngineOf(int number, Player player) const {
    const int place = (number / pairings() + (player == Player::kO)) % 2;
    return PairingAt(number % pairings())[place];
  }
  std::string NameOf(int number, Player player) const {
    return engines[EngineOf(number, player)].ShownName();
  }

  // Refuses settings that no match can have.
  void Check() const;
  // The same order for the same seed, on every platform.
  void ShuffleOpenings();
};

}  // namespace qubic::match
