// A small graph network over cells and lines. For every move at once it
// estimates the chance of reaching the mover's goal and the size of the proof
// either way. All lines of a kind share their weights, so it is symmetric.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cell.h"
#include "engine/lines.h"
#include "search/guide/channels.h"
#include "search/guide/guide_weights.h"
#include "search/support/cpu_path.h"
#include "search/threats/line_sets.h"
#include "search/threats/question.h"

QUBIC_HOT_BEGIN

// The lines through each cell: four for a weak cell, and seven for a strong
// one.
inline constexpr auto kLinesOfCell = [] {
  std::array<std::array<uint8_t, 8>, kCellCount> lines{};
  std::array<int, kCellCount> count{};
  for (int line = 0; line < kLineCount; ++line) {
    for (const Cell cell : CellsOf(kLines[line])) {
      lines[cell][count[cell]++] = static_cast<uint8_t>(line);
    }
  }
  return lines;
}();

// One evaluation. Training reads the intermediate values as well.
struct GuidePass {
  static constexpr int kRounds = GuideNet::kRounds;
  using CellValues = std::array<Channels, kCellCount>;
  using LineValues = std::array<Channels, kLineCount>;

  std::array<LineSet, GuideNet::kLineKinds> lines_of_kind;
  std::array<uint16_t, kCellCount> patterns;
  Bitboard empty;
  Bitboard flagged;
  int horizon_row;                            // Negative without a horizon.
  std::array<CellValues, kRounds + 1> cells;  // 0 on taken cells.
  std::array<LineValues, kRounds> lines;      // 0 on dead lines.
  std::array<Channels, kRounds> line_sums;
  Channels summary;
  alignas(32) float outputs[kGuideOutputs][kCellCount];

  static constexpr float kSumScale = 1.0F / 16;

  static Channels SumAlong(int line, const CellValues& values) {
    const auto& at = kCellsOfLine[line];
    return (values[at[0]] + values[at[1]]) + (values[at[2]] + values[at[3]]);
  }

  // Calls `visit` with each cell and the sum of its lines' values.
  template <typename Value, typename Visitor>
  static void SumAround(Bitboard where,
                        const std::array<Value, kLineCount>& values,
                        Visitor visit) {
    for (const Cell cell : CellsOf(where & ~kStrongCells)) {
      const auto& at = kLinesOfCell[cell];
      visit(cell,
            (values[at[0]] + values[at[1]]) + (values[at[2]] + values[at[3]]));
    }
    for (const Cell cell : CellsOf(where & kStrongCells)) {
      const auto& at = kLinesOfCell[cell];
      visit(cell, ((values[at[0]] + values[at[1]]) +
                   (values[at[2]] + values[at[3]])) +
                      ((values[at[4]] + values[at[5]]) + values[at[6]]));
    }
  }

  // Fills `outputs` for the safe `moves`. Neither side has three in an open
  // line.
  [[gnu::flatten]] void Run(const GuideWeights& guide, const ProofNode& node,
                            Bitboard moves) {
    const GuideNet& net = guide.For(node.attacking);
    const Side own = Side::Of(node.own.marks);
    const Side other = Side::Of(node.other.marks);
    horizon_row =
        node.bounded() ? std::min(node.horizon, GuideNet::kHorizons - 1) : -1;
    empty = node.empty();
    flagged = (node.useful_cells() & ~moves) != 0 ? moves : 0;
    lines_of_kind = {kAllLines & ~(own.one | other.one),
                     OneMarkLines(own, other), own.two & ~other.one,
                     OneMarkLines(other, own), other.two & ~own.one};
    for (const Cell cell : CellsOf(~empty)) {
      for (int round = 0; round < kRounds; ++round) cells[round][cell] = {};
    }
    LineValues messages;
    ForEachLine(own.one & other.one, [&](int line) { messages[line] = {}; });
    Embed(net);
    for (int round = 0; round + 1 < kRounds; ++round) {
      UpdateLines(net, round, messages);
      UpdateCells(net, round, messages, empty, {});
    }
    UpdateLines(net, kRounds - 1, messages);
    UpdateCells(net, kRounds - 1, messages, moves, Summarise(net));
    for (int output = 0; output < kGuideOutputs; ++output) {
      const Channels weights = Channels::Of(net.cell_out[output]);
      const float shared =
          net.out_bias[output] +
          (summary * Channels::Of(net.summary_out[output])).Sum();
      for (const Cell cell : CellsOf(moves)) {
        outputs[output][cell] = shared + (cells[kRounds][cell] * weights).Sum();
      }
    }
  }

 private:
  // A cell's counts are three bits for each kind of line. These tables give
  // the share of the pattern number for the first two kinds and the last three.
  template <int kFirstKind, int kKinds>
  static constexpr auto kPatternPart = [] {
    std::array<uint16_t, 1 << (3 * kKinds)> parts{};
    for (int counts = 0; counts < 1 << (3 * kKinds); ++counts) {
      int stride = 1;
      for (int kind = 0; kind < kFirstKind + kKinds; ++kind) {
        const int limit = GuideNet::kCountLimits[kind];
        if (kind >= kFirstKind) {
          const int count = counts >> (3 * (kind - kFirstKind)) & 7;
          parts[counts] += stride * std::min(count, limit);
        }
        stride *= limit + 1;
      }
    }
    return parts;
  }();

  void Embed(const GuideNet& net) {
    std::array<uint16_t, kLineCount> counts_of_line{};
    for (int kind = 0; kind < GuideNet::kLineKinds; ++kind) {
      ForEachLine(lines_of_kind[kind],
                  [&](int line) { counts_of_line[line] = 1 << (3 * kind); });
    }
    SumAround(empty, counts_of_line, [&](Cell cell, int counts) {
      patterns[cell] =
          kPatternPart<0, 2>[counts & 63] + kPatternPart<2, 3>[counts >> 6];
      cells[0][cell] = Channels::Of(net.pattern[patterns[cell]]);
    });
    for (const Cell cell : CellsOf(flagged)) {
      cells[0][cell] += Channels::Of(net.only_safe);
    }
    if (horizon_row < 0) return;
    const Channels horizon = Channels::Of(net.horizon_to_cells[horizon_row]);
    for (const Cell cell : CellsOf(empty)) cells[0][cell] += horizon;
  }

  void UpdateLines(const GuideNet& net, int round, LineValues& messages) {
    const GuideNet::Round& weights = net.rounds[round];
    Channels sum{};
    for (int kind = 0; kind < GuideNet::kLineKinds; ++kind) {
      const Channels gain = Channels::Of(weights.gain[kind]);
      const Channels bias = Channels::Of(weights.bias[kind]);
      const Channels echo = Channels::Of(weights.echo[kind]);
      ForEachLine(lines_of_kind[kind], [&](int line) {
        const Channels value =
            (SumAlong(line, cells[round]) * gain + bias).Rectified();
        lines[round][line] = value;
        messages[line] = value * echo;
        sum += value;
      });
    }
    line_sums[round] = sum * kSumScale;
  }

  void UpdateCells(const GuideNet& net, int round, const LineValues& messages,
                   Bitboard where, const Channels& context) {
    const Channels keep = Channels::Of(net.rounds[round].keep);
    SumAround(where, messages, [&](Cell cell, const Channels& received) {
      cells[round + 1][cell] =
          (cells[round][cell] * keep + context + received).Rectified();
    });
  }

  // Sets `summary`, and returns its message to every cell.
  Channels Summarise(const GuideNet& net) {
    summary = Channels::Of(net.summary_bias);
    if (horizon_row >= 0)
      summary += Channels::Of(net.horizon_to_summary[horizon_row]);
    for (int round = 0; round < kRounds; ++round) {
      Channels part{};
      for (int i = 0; i < GuideNet::kChannels; ++i) {
        part += Channels::Of(net.summary[round][i]) * line_sums[round][i];
      }
      summary += part;
    }
    summary = summary.Rectified();
    Channels context{};
    for (int i = 0; i < GuideNet::kChannels; ++i) {
      context += Channels::Of(net.summary_to_cells[i]) * summary[i];
    }
    return context;
  }
};

QUBIC_HOT_END
