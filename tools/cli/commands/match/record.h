// A finished game of a match, and its file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "engine/position.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

enum class Fault : uint8_t { kCrash, kHang, kFlood, kIllegal, kTime };
inline constexpr std::array<const char*, 5> kFaultNames = {
    "crash", "hang", "flood", "illegal", "time"};

inline const char* FaultName(Fault fault) {
  return kFaultNames[static_cast<int>(fault)];
}

struct Forfeit {
  Player player;
  Fault fault;
  std::string cause;
  std::string evidence{};  // Lines, each after a line end; not read back.

  // Those lines, each after a line end and `indent`.
  std::string Evidence(const std::string& indent) const;
};

struct Record {
  int number = 0;
  Game game;
  std::optional<Forfeit> forfeit{};  // Without one, the game is finished.
  std::vector<std::string> notes{};  // On each move; not read back.

  // Nothing for a draw.
  std::optional<Player> winner() const;
};

// "X wins", "Draw", or "O wins by forfeit".
std::string ResultText(const Record& record);

// A game file, with the players and any forfeit in comments.
std::string ToFile(const Record& record, const Settings& settings);

// The name that such a file gives to a side, or else "X" or "O".
std::string PlayerNameIn(std::string_view bytes, Player player);

// Throws a cli::Failure unless `bytes` is a whole game from its opening.
Record ParseRecord(std::string_view bytes, const std::string& source,
                   int number, const Settings& settings);

}  // namespace qubic::match
