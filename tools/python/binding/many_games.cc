// Games by the million: random rollouts, and batches that step together.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/game.h"
#include "engine/lines.h"
#include "search/teaching/fair_openings.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {
namespace {

// A move can complete only these. A cell with four lines repeats one.
constexpr auto kLinesThrough = [] {
  std::array<std::array<Bitboard, 7>, kCellCount> through{};
  std::array<int, kCellCount> count{};
  for (const Bitboard line : kLines) {
    for (const Cell cell : CellsOf(line)) {
      if (count[cell] == 0) through[cell].fill(line);
      through[cell][count[cell]++] = line;
    }
  }
  return through;
}();

// SplitMix64, whose state is one word that Python can carry between calls.
uint32_t RandomBelow(uint32_t bound, uint64_t& state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return ((bits >> 32) * bound) >> 32;
}

}  // namespace

// Adds `count` random games from an unfinished position to `tally`: the mover's
// wins, the draws and the opponent's wins. Returns the seed to go on from.
QUBIC_EXPORT uint64_t qubic_rollouts(const Marks* start, uint64_t count,
                                     uint64_t seed, uint64_t* tally) {
  std::array<Cell, kCellCount> cells{};
  uint32_t empty = 0;
  for (const Cell cell : CellsOf(start->position().empty())) {
    cells[empty++] = cell;
  }
  for (; count > 0; --count) {
    Bitboard own = start->own;
    Bitboard other = start->other;
    uint32_t ply = 0;
    // A shuffle, which goes only as far as the game does.
    for (; ply < empty; ++ply) {
      std::swap(cells[ply], cells[ply + RandomBelow(empty - ply, seed)]);
      own |= Bit(cells[ply]);
      if (CompleteLine(own, kLinesThrough[cells[ply]]) != 0) break;
      std::swap(own, other);
    }
    ++tally[ply == empty ? 1 : 2 * (ply % 2)];
  }
  return seed;
}

// A line for each, with its moves.
QUBIC_EXPORT char* qubic_fair_openings() {
  return Reply([] {
    std::string text;
    for (const Game& game : FairOpenings())
      absl::StrAppend(&text, absl::StrJoin(game.moves(), " "), "\n");
    return text;
  });
}

// Makes a move in each of `count` unfinished games, or fails and makes none.
// `moves` has a row of kCellCount for each game.
QUBIC_EXPORT char* qubic_step(size_t count, Marks* games, uint8_t* moves,
                              const int64_t* cells, float* rewards,
                              bool* done) {
  return Reply([&] {
    for (size_t i = 0; i < count; ++i) {
      const bool on_board = cells[i] >= 0 && cells[i] < kCellCount;
      const Cell cell = on_board ? static_cast<Cell>(cells[i]) : kNoCell;
      if (on_board && !Contains(games[i].own | games[i].other, cell)) continue;
      cli::FailAt({},
                  absl::StrCat("game ", i, ", cell ", cells[i], ": ",
                               CheckMove(games[i].position(), cell).message()));
    }
    for (size_t i = 0; i < count; ++i) {
      const auto [own, other, x_moves] = games[i];
      const Cell cell = static_cast<Cell>(cells[i]);
      const int ply = Count(own | other);
      const bool won = CompleteLine(own | Bit(cell), kLinesThrough[cell]) != 0;
      moves[i * kCellCount + ply] = cell;
      rewards[i] = won ? 1 : 0;
      done[i] = won || ply == kCellCount - 1;
      games[i] = done[i] ? Marks() : Marks{other, own | Bit(cell), ~x_moves};
    }
  });
}

}  // namespace qubic::python
