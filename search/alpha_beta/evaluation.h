// The trained weights, applied to one position.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "engine/cell.h"
#include "search/alpha_beta/patterns.h"
#include "search/alpha_beta/weights.h"
#include "search/score.h"
#include "search/support/cpu_path.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

// For the mover, when neither side threatens to win at once.
class Evaluation {
 public:
  Evaluation(const Stars& own, const Stars& other)
      : empty_(EmptyCells(own, other)) {
    const Plane blank = Plane::All().Without(own.one | other.one);
    const Plane own_singles = OneMarkLines(own, other);
    const Plane own_pairs = TwoMarkLines(own, other);
    const Plane other_singles = OneMarkLines(other, own);
    const Plane other_pairs = TwoMarkLines(other, own);
    for (int layer = 0; layer < kSide; ++layer) {
      const Layer blanks = LineCounts(blank, layer);
      const Layer patterns =
          Kinds(own_singles, own_pairs, layer) * Reach::kKinds +
          Kinds(other_singles, other_pairs, layer);
      const Cell first = CellAt(layer, 0, 0);
      std::memcpy(&blank_lines_[first], &blanks, sizeof(Layer));
      std::memcpy(&patterns_[first], &patterns, sizeof(Layer));
    }
  }

  // Of an empty cell. A blank line has no mark on it.
  int pattern(Cell cell) const { return patterns_[cell]; }
  int blank_lines(Cell cell) const { return blank_lines_[cell]; }

  int Value() const {
    int value = kValueWeights.constant;
    int blank = 0;  // Each is counted at all of its cells.
    for (const Cell cell : CellsOf(empty_)) {
      value += kValueWeights.pattern[patterns_[cell]];
      blank += blank_lines_[cell];
    }
    value += kValueWeights.blank_line * (blank / kSide);
    return std::clamp(value, -Score::kMaxEstimate, Score::kMaxEstimate);
  }

  // How likely a move is to be best, in no particular unit.
  int Urgency(Cell move) const {
    return kUrgencyWeights.pattern[patterns_[move]] +
           kUrgencyWeights.blank_line * blank_lines_[move];
  }

 private:
  // A byte for each cell of a layer, which any processor handles at once.
  using Layer = uint8_t __attribute__((vector_size(kSide * kSide)));

  static Layer LineCounts(const Plane& plane, int layer) {
    Layer lines;
    static_assert(sizeof plane == kSide * sizeof lines);
    std::memcpy(&lines, reinterpret_cast<const Layer*>(&plane) + layer,
                sizeof lines);
    const Layer by_twos = lines - (lines >> 1 & 0x55);
    const Layer by_fours = (by_twos & 0x33) + (by_twos >> 2 & 0x33);
    return (by_fours & 0x0f) + (by_fours >> 4);
  }

  static Layer AtMost(Layer counts, uint8_t most) {
    return counts < most ? counts : Layer{} + most;
  }

  // Of one side's reach at each cell.
  static Layer Kinds(const Plane& singles, const Plane& pairs, int layer) {
    return AtMost(LineCounts(singles, layer), Reach::kMostSingles) +
           AtMost(LineCounts(pairs, layer), Reach::kMostPairs) *
               (Reach::kMostSingles + 1);
  }

  Bitboard empty_;
  std::array<uint8_t, kCellCount> blank_lines_;
  std::array<uint8_t, kCellCount> patterns_;
};

QUBIC_HOT_END
