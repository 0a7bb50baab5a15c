// Solves small Maker-Breaker games (reduced_game.h), as the solver's leaves. A
// step here is far cheaper than one with counter-threats, and many positions
// reduce to the same game.
//
// Only crossing cells, those on several open lines, are tried. A lone cell is
// no better for either side than a crossing cell of its line, and in a reduced
// game every line has one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/solve/pairing.h"
#include "search/solve/reduced_game.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"

QUBIC_HOT_BEGIN

class MakerBreaker {
 public:
  // Each call after this gives up once `steps` games have been searched in all.
  void Allow(int64_t steps) { steps_left_ = steps; }
  int64_t steps_left() const { return steps_left_; }
  // What was remembered in another `epoch` no longer counts.
  void set_epoch(uint32_t epoch) { epoch_ = epoch; }

  // Whether the defender is shown to hold, with the attacker to move.
  bool Holds(const ReducedGame& game) { return Attack(game) == kHeld; }

  // A move by which the defender is shown to hold after `attack`, which may be
  // 0; or kNoCell.
  Cell HoldingMove(const ReducedGame& game, Bitboard attack) {
    Urgencies urgencies = UrgenciesOf(game);
    if (attack != 0) Raise(urgencies, game, game.line_set(), First(attack));
    Cell reply = kNoCell;
    return Defend(game, attack, urgencies, reply) == kHeld ? reply : kNoCell;
  }

 private:
  // Any other result is the carrier of the attacker's win.
  static constexpr Carrier kHeld = 0;
  static constexpr Carrier kOutOfSteps = kAllCells;

  static constexpr int kCacheBits = 14;
  // By the cells left on a line.
  static constexpr std::array<int, kSide + 1> kUrgency = {0, 30, 6, 3, 2};
  using Urgencies = std::array<uint8_t, kCellCount>;

  // It holds the whole game, so no result rests on a hash.
  struct CacheEntry {
    LineSet lines_and_epoch = 0;
    Bitboard cells = 0;
    Carrier result = kHeld;
  };

  CacheEntry& EntryFor(LineSet lines, Bitboard cells) {
    if (cache_.empty()) cache_.resize(1 << kCacheBits);
    uint64_t hash = (static_cast<uint64_t>(lines) * 0x9e3779b97f4a7c15 ^
                     static_cast<uint64_t>(lines >> 64) * 0xc2b2ae3d27d4eb4f) +
                    cells * 0xd6e8feb86659fd93;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    return cache_[hash >> (64 - kCacheBits)];
  }

  Carrier Attack(ReducedGame game) {
    const Bitboard empty = game.cells;
    ReducedGame::Concessions concessions;
    Carrier result = game.Reduce(concessions);
    if (result == kHeld && game.size > 0) {
      const LineSet lines = game.line_set();
      const LineSet key = lines | LineSet{epoch_} << kLineCount;
      CacheEntry& entry = EntryFor(lines, game.cells);
      if (entry.lines_and_epoch == key && entry.cells == game.cells) {
        result = entry.result;
      } else {
        result = Search(game, lines);
        if (result != kOutOfSteps) entry = {key, game.cells, result};
      }
    }
    return result == kHeld ? kHeld : concessions.Widen(result, empty);
  }

  Carrier Search(const ReducedGame& game, LineSet lines) {
    if (Pairing({lines, {game.cells, game.crossing}}).Complete()) return kHeld;
    if (steps_left_ == 0) return kOutOfSteps;
    --steps_left_;
    for (const Cell threat : CellsOf(game.threats)) {
      const Bitboard line = game.ThreatLinesAt(threat);
      const Bitboard block = line & game.cells & ~Bit(threat);
      const Carrier result = Attack(game.After(Bit(threat), block));
      if (result != kHeld) return result | line;
    }
    const Urgencies before = UrgenciesOf(game);
    for (Bitboard left = game.crossing & ~game.threats; left != 0;) {
      const Cell attack = MostUrgent(before, left);
      left &= ~Bit(attack);
      Urgencies after = before;
      Raise(after, game, lines, attack);
      Cell reply = kNoCell;
      const Carrier result = Defend(game, Bit(attack), after, reply);
      if (result != kHeld) return result;
    }
    return kHeld;
  }

  // When a reply fails, only a reply inside the carrier of that win can stop
  // it, so the others are dropped.
  Carrier Defend(const ReducedGame& game, Bitboard attack,
                 const Urgencies& urgencies, Cell& reply) {
    Bitboard left = game.crossing & ~attack;
    if (left == 0) left = game.cells & ~attack;
    if (left == 0) return kOutOfSteps;
    Carrier all = 0;
    while (left != 0) {
      reply = MostUrgent(urgencies, left);
      const Carrier result = Attack(game.After(attack, Bit(reply)));
      if (result == kHeld || result == kOutOfSteps) return result;
      left &= result & ~Bit(reply);
      all |= result;
    }
    return all;
  }

  static Urgencies UrgenciesOf(const ReducedGame& game) {
    Urgencies urgencies{};
    for (int i = 0; i < game.size; ++i) {
      const int weight = kUrgency[Count(kLines[game.lines[i]] & game.cells)];
      for (const int cell : kCellsOfLine[game.lines[i]])
        urgencies[cell] += weight;
    }
    return urgencies;
  }

  static void Raise(Urgencies& urgencies, const ReducedGame& game,
                    LineSet lines, Cell attack) {
    ForEachLine(lines & kLinesThrough[attack], [&](int line) {
      const int left = Count(kLines[line] & game.cells);
      const int rise = kUrgency[left - 1] - kUrgency[left];
      for (const int cell : kCellsOfLine[line]) urgencies[cell] += rise;
    });
  }

  static Cell MostUrgent(const Urgencies& urgencies, Bitboard cells) {
    int best = 0;
    for (const Cell cell : CellsOf(cells)) {
      best = std::max(best, urgencies[cell] * kCellCount + cell);
    }
    return best % kCellCount;
  }

  std::vector<CacheEntry> cache_;
  int64_t steps_left_ = 0;
  uint32_t epoch_ = 0;
};

QUBIC_HOT_END
