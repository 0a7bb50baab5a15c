// Writes the Maker-Breaker search's holds as steps of a certificate.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "search/certificate.h"
#include "search/solve/maker_breaker.h"
#include "search/solve/pairing.h"
#include "search/solve/reduced_game.h"
#include "search/support/cpu_path.h"

QUBIC_HOT_BEGIN

// The two cells of each of `lines`, by line number, and 0 for the other lines.
inline std::array<Bitboard, kLineCount> PairsOf(const Pairing& pairing,
                                                LineSet lines) {
  std::array<Bitboard, kLineCount> pairs{};
  ForEachLine(lines, [&](int line) { pairs[line] = pairing.PairOf(line); });
  return pairs;
}

class BlockingWriter {
 public:
  explicit BlockingWriter(Strategy& strategy) : strategy_(strategy) {}

  // With the attacker to move. Writes nothing unless blocking is shown to hold.
  bool TryWrite(const Crossings& crossings) {
    // Both limits are above the solver's, which had the help of its cache.
    constexpr int kMostShortfall = 12;
    constexpr int64_t kMostSteps = 20'000;
    if (crossings.shortfall() > kMostShortfall) return false;
    const auto game = ReducedGame::Of(crossings.lines, crossings.cells());
    search_.Allow(kMostSteps);
    if (!search_.Holds(game)) return false;
    search_.Allow(std::numeric_limits<int64_t>::max());
    strategy_.BeginBlocking();
    Write(game);
    return true;
  }

 private:
  void Write(ReducedGame game) {
    ReducedGame::Concessions concessions;
    game.Reduce(concessions);
    if (game.size == 0) return;
    const LineSet lines = game.line_set();
    const std::array<uint64_t, 3> key = {static_cast<uint64_t>(lines),
                                         static_cast<uint64_t>(lines >> 64),
                                         game.cells};
    if (!written_.insert(key).second) return strategy_.Known();
    if (const auto pairing = MakerBreaker::PairingOf(game, lines)) {
      return strategy_.Pairing(PairsOf(*pairing, lines).data());
    }
    strategy_.BeginReplies();
    for (const Cell attack : CellsOf(game.crossing)) {
      const Cell reply =
          Contains(game.threats, attack)
              ? First(game.ThreatLinesAt(attack) & game.cells & ~Bit(attack))
              : search_.HoldingMove(game, Bit(attack));
      strategy_.Move(reply);
      Write(game.After(Bit(attack), Bit(reply)));
    }
  }

  Strategy& strategy_;
  MakerBreaker search_;
  absl::flat_hash_set<std::array<uint64_t, 3>> written_;
};

QUBIC_HOT_END
